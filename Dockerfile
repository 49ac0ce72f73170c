FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/tabletap uv sync --locked --no-dev --no-editable

FROM python:3.11-slim
COPY --from=build /opt/tabletap /opt/tabletap
RUN useradd --system tabletap && install --directory --owner tabletap --mode 700 /data
USER tabletap
# The database and the compiled engines are kept in /data.
WORKDIR /data
VOLUME /data
ENV PATH=/opt/tabletap/bin:$PATH XDG_CACHE_HOME=/data/cache LISTEN_HOST=0.0.0.0 LOG_FORMAT=json
EXPOSE 8080 8081
HEALTHCHECK --start-period=30s \
    CMD ["python", "-c", "import os, urllib.request as r; r.urlopen(f'http://127.0.0.1:{os.getenv(\"PORT\", 8080)}/healthz')"]
ENTRYPOINT ["tabletap"]
