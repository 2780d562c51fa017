"""Pictures and their files, shared by every lesson. matplotlib draws them all."""
