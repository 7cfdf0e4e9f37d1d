import pytest

from tests.core.kernels import LIMITS, force


@pytest.fixture(params=LIMITS)
def both_kernels(request, monkeypatch):
    force(request.param, monkeypatch)
