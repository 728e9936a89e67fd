"""AnCast++, Smatch and ju:mæʧ. Nothing here imports neural code."""
