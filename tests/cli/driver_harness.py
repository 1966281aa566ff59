"""A private vendor folder, with PoCL and with copies of the mock driver."""

import os
import shutil
from pathlib import Path

from harness import KilnTest

MOCK_DRIVER = Path(os.environ["KILN_MOCK_DRIVER"]).resolve()


class DriverTest(KilnTest):
    def setUp(self):
        super().setUp()
        self.vendors = self.folder / "vendors"
        self.vendors.mkdir()
        self.env = {
            "OCL_ICD_VENDORS": str(self.vendors),
            "OPENCL_VENDOR_PATH": "",
            "KILN_DEVICE": "",
            "XDG_CACHE_HOME": str(self.folder / "cache"),
            "MOCK_DRIVER_LOG": str(self.folder / "loads"),
        }

    def kiln(self, *words, env=None, **options):
        return super().kiln(*words, env={**self.env, **(env or {})}, **options)

    def add_pocl(self):
        return self.write("vendors/pocl.icd", "libpocl.so.2\n")

    def add_mock(self, fault):
        """See mock_driver.c for the faults. With any other name it has none."""
        library = shutil.copy(MOCK_DRIVER, self.folder / f"{fault}.so")
        return self.write(f"vendors/{fault}.icd", f"{library}\n")
