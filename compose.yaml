# One worker and its PostgreSQL. Put the tokens, and a POSTGRES_PASSWORD of letters and digits, in `.env`.
services:
  tabletap:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      DATABASE_URL: postgresql://tabletap:${POSTGRES_PASSWORD:?set it in .env}@database/tabletap
      LISTEN_HOST: 0.0.0.0
      PORT: 8080
    ports:
      - 127.0.0.1:8080:8080
      - 127.0.0.1:8081:8081 # The web board, if WEB_URL is set.
    volumes:
      - engines:/data
    stop_grace_period: 15s
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: tabletap
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username tabletap
      interval: 5s

volumes:
  engines:
  database:
