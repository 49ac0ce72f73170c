import pytest

from bot import settings
from bot.errors import StartError

CLEAN = "TELEGRAM_TOKEN=12:ab\nPORT=9000\n"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        f"# Токен\n{CLEAN}".encode("cp1251"),
        f"# 从 BotFather 获取的令牌，请勿泄露\n{CLEAN}".encode("gbk"),
        f"# ボットのトークン\n{CLEAN}".encode("cp932"),
        f"# é\n{CLEAN}\n".encode("cp1252"),
        "TELEGRAM_TOKEN=“12:ab”\nPORT=‘9000’".encode("cp1252"),
        b' TELEGRAM_TOKEN = "12:ab " \nexport port=9000 # mine\nDISCORD_TOKEN=\nOTHER=1',
        "TELEGRAM_TOKEN=“12:ab”\u00a0\nPORT='9000'".encode(),
    ],
)
def test_an_env_file_is_read_however_it_was_saved(saved, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_bytes(saved)
    loaded = settings.load()
    assert (loaded.secrets, loaded.port) == (["12:ab"], 9000)


@pytest.mark.parametrize("comment", ["", "# Токен", "# → ← ✓ ✗ §", "#\u00a0\u200b\u200e"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_short_unicode_file_keeps_its_database_path(comment, encoding, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for path in ("à.db", "C:/Users/Иван/t.db", "游戏.db", "🎲.db"):
        (tmp_path / ".env").write_text(f"{comment}\nDATABASE_URL=sqlite:///{path}\n".lstrip(), encoding)
        assert settings.load().database_url == f"sqlite:///{path}"


@pytest.mark.parametrize("path", ["é.db", "C:/Users/João/t.db", "C:/Users/Søren/t.db", "cœur.db"])
def test_a_file_in_the_western_windows_code_page_keeps_its_database_path(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_text(f"DATABASE_URL=sqlite:///{path}\n", "cp1252")
    assert settings.load().database_url == f"sqlite:///{path}"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "eighty"),
        ("TELEGRAM_TOKEN", "12: ab"),
        ("DISCORD_API_URL", "ab"),
        ("DISCORD_SHARDS", "3-1"),
        ("DISCORD_SHARDS", "2-9"),
    ],
)
def test_a_wrong_setting_is_named_and_its_value_is_not(name, value, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(name, value)
    with pytest.raises(StartError, match=f"The setting {name} is wrong") as error:
        settings.load()
    assert value not in str(error.value)


@pytest.mark.parametrize(("text", "shards"), [("2", [2]), ("0-2", [0, 1, 2]), (' "1 – 2" ', [1, 2]), ("2..3", [2, 3])])
def test_a_range_of_shards(text, shards, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_SHARD_COUNT", "4")
    monkeypatch.setenv("DISCORD_SHARDS", text)
    assert list(settings.load().discord_shards) == shards


def test_the_web_board_has_port_8081_unless_another_is_set():
    assert settings.Settings().web_port == 8081
