import pytest

from kithly.settings import InvalidSetting, Settings, settings
from tests.harness.processes import kithly

OIDC = {"oidc_issuer": "https://id.example.com/", "oidc_audience": "web, ios"}


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("KITHLY_OIDC_ISSUER", "http://id.example.com", "https://"),
        ("KITHLY_OIDC_ISSUER", "https://id.example.com", "KITHLY_OIDC_AUDIENCE"),
        ("KITHLY_WEBHOOK_URL", "http://127.0.0.1.example.com/hook", "https://"),
        ("KITHLY_CORS_ORIGINS", "https://a.example,https://b.example/", "no path"),
        ("KITHLY_EMAIL_FROM", "Us\nBcc: x <a@example.com>", "an address"),
        ("KITHLY_ALARM_EMAIL", "ops", "an address"),
        ("KITHLY_READS_PER_MINUTE", "0", "greater than 0"),
    ],
)
def test_a_bad_setting_is_named_with_what_it_should_hold(monkeypatch, name, value, advice):
    monkeypatch.setenv(name, value)

    with pytest.raises(InvalidSetting, match=name) as refusal:
        settings()

    assert advice in str(refusal.value)


def test_a_stacks_settings_reach_its_functions_unchanged(monkeypatch):
    given = Settings(**OIDC, cors_origins=["https://A.example", "http://localhost:5173"])
    for name, value in given.as_environment().items():
        monkeypatch.setenv(name, value)

    assert settings() == given
    assert settings().oidc_audience == ("web", "ios")
    assert settings().cors_origins == ("https://a.example", "http://localhost:5173")


def test_a_weak_secret_is_refused_without_being_shown(tmp_path):
    refused = kithly("token", "@ada", f"--data={tmp_path}", service_key="hunter2")

    assert refused.returncode == 1
    assert "KITHLY_SERVICE_KEY: use 16 to 512" in refused.stderr
    assert "hunter2" not in refused.stderr
