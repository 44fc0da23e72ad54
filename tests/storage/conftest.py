from tests.campaign.conftest import tale

__all__ = ["tale"]
