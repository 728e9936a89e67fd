"""The recipe for the encoder adapters and the AMR members, which are trained together."""
