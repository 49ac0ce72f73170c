"""Settings, from the environment or a `.env` file in the working folder."""

import math
import re
from pathlib import Path
from typing import Annotated, Any, Literal

import charset_normalizer
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    HttpUrl,
    PlainValidator,
    SecretStr,
    ValidationError,
    ValidationInfo,
    WebsocketUrl,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.errors import StartError

ENV_FILE = Path(".env")
ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]
"""The first that fits the file is used: a few lines are too short to tell encodings apart by how likely they look."""


def _one_word(token: SecretStr) -> SecretStr:
    if not all("!" <= character <= "~" for character in token.get_secret_value()):
        raise ValueError("a token has no spaces or non-Latin characters; copy it again")
    return token


def _shard_range(text: str | None, info: ValidationInfo) -> range | None:
    if text is None:
        return None
    found = re.fullmatch(r"(\d{1,5})(?:\s*(?:[-–]|\.\.)\s*(\d{1,5}))?", str(text))
    shards = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
    if not shards:
        raise ValueError("give one shard, or the first and the last, such as 0-3")
    if shards[-1] >= (info.data.get("discord_shard_count") or 0):
        raise ValueError(f"DISCORD_SHARD_COUNT, the number of shards in all, must be over {shards[-1]}")
    return shards


def _web_address(text: str | None, info: ValidationInfo) -> str | None:
    """It gets a slash at its end, since the page finds its files beside itself."""
    if text is None:
        return None
    url = HttpUrl(text if "://" in text else f"https://{text}")
    if url.query or url.fragment or url.username:
        raise ValueError("give a plain address, such as https://games.example.org")
    if url.scheme != "https" and info.data.get("telegram_token"):
        raise ValueError("Telegram opens only an address that begins with https://")
    return f"{str(url).rstrip('/')}/"


Token = Annotated[SecretStr, AfterValidator(_one_word)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(extra="ignore", frozen=True, hide_input_in_errors=True)

    telegram_token: Token | None = None
    discord_token: Token | None = None
    database_url: str = "sqlite:///tabletap.db"
    telegram_api_url: HttpUrl = HttpUrl("https://api.telegram.org")
    discord_api_url: HttpUrl = HttpUrl("https://discord.com/api/v10")
    discord_gateway_url: WebsocketUrl | None = None
    telegram_webhook_url: HttpUrl | None = None
    discord_shard_count: int | None = Field(None, ge=1, le=65536)
    discord_shards: Annotated[range | None, PlainValidator(_shard_range), NoDecode] = None
    port: int = Field(8080, ge=0, le=65535)
    web_url: Annotated[str | None, PlainValidator(_web_address)] = None
    web_port: int = Field(8081, ge=0, le=65535)
    listen_host: str = "127.0.0.1"
    thinking_seconds: float = Field(1.0, ge=0.01, le=5)
    log_format: Annotated[Literal["text", "json"], BeforeValidator(str.lower)] = "text"
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = "INFO"

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Drop the spaces and quotes that come along when a value is pasted. An empty value is no value."""
        tidied = {
            name: value.strip().strip("\"'“”‘’").strip() if isinstance(value, str) else value
            for name, value in values.items()
        }
        return {name: value for name, value in tidied.items() if value != ""}

    @property
    def secrets(self) -> list[str]:
        return [token.get_secret_value() for token in (self.telegram_token, self.discord_token) if token]


def load() -> Settings:
    try:
        return Settings(_env_file=ENV_FILE, _env_file_encoding=_encoding(ENV_FILE))
    except ValidationError as error:
        first = error.errors()[0]
        reason = first["msg"].removeprefix("Value error, ")
        raise StartError(f"The setting {str(first['loc'][0]).upper()} is wrong: {reason}.") from None
    except OSError as error:
        raise StartError(f"Cannot read {ENV_FILE}: {error.strerror}.") from None


def _encoding(file: Path) -> str:
    content = file.read_bytes() if file.is_file() else b""
    fitting = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS, threshold=math.inf)
    return min((match.encoding for match in fitting), key=ENCODINGS.index)
