import pytest


@pytest.fixture(autouse=True)
def both_strengths(request):
    """Whatever reads a whole line must hold with the encoder and without."""
    if getattr(request, "param", None) == "encoder":
        request.getfixturevalue("encoder")


def pytest_generate_tests(metafunc):
    if getattr(metafunc.module, "AT_BOTH_STRENGTHS", False):
        metafunc.parametrize("both_strengths", ["built-in", "encoder"], indirect=True)
