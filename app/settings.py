"""Settings, read from `JUDGECALL_*` environment variables."""

from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

CURRENT_CARDS_URL = "https://dawnbrandbots.github.io/yaml-yugi/cards.json"
STARTER = "starter"


def _default_database_url() -> str:
    return f"sqlite:///{platformdirs.user_data_path('judgecall') / 'judgecall.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="JUDGECALL_", env_ignore_empty=True, str_strip_whitespace=True, frozen=True
    )

    database_url: str = Field(default_factory=_default_database_url, description="An SQLAlchemy URL.")
    base_url: str | None = Field(default=None, description="The public address, for shared links.")
    cards: str = Field(
        default=CURRENT_CARDS_URL,
        description="What a server with no catalog imports: a file, a URL, or `starter` for nothing.",
    )
    trusted_proxies: str = Field(
        default="",
        description="Addresses or networks, comma-separated, whose X-Forwarded-* headers are believed.",
    )
    cache_dir: Path = Field(
        default_factory=lambda: platformdirs.user_cache_path("judgecall"),
        description="Where a server on PostgreSQL keeps its local copy of the catalog.",
    )

    @field_validator("base_url")
    @classmethod
    def _must_be_a_web_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.netloc:
            raise ValueError("give a whole address, such as https://rulings.example.org")
        return url.rstrip("/")
