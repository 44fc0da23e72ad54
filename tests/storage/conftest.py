from tests.campaign.conftest import quick_disk, tale

__all__ = ["quick_disk", "tale"]
