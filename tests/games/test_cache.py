from bot.games import cache


def test_the_cache_lies_outside_the_package_in_the_first_folder_that_can_be_written(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))
    assert cache._root.__wrapped__() == tmp_path / "home" / "tabletap"
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))
    assert cache._root.__wrapped__() == tmp_path / ".tabletap_cache"
