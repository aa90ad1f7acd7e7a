from urllib.parse import urlsplit

import pytest

import curate
from curate.loaders.editions import editions


def test_offline_a_shipped_recipe_says_where_to_put_its_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(curate.InputError, match=r"test_data\.csv"):
        curate.build("medcalc-v1.0", "out")
    assert not (tmp_path / "out").exists()


def test_one_command_goes_from_nothing_to_a_release(host, reference, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    address = urlsplit(editions()["medcalc-v1.0"].address)
    host.files[address.path] = (reference / "data/medcalc/v1.0-test-official.csv").read_bytes()
    assert curate.build("medcalc-v1.0", "out").manifest.items == 1047
