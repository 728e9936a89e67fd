import hashlib

from umrparse.scoring.release import SHA256


def test_checksums_are_those_of_the_corpus(corpora):
    files = (corpora / "umr" / "v1.0-english").glob("*.umr")
    assert {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in files} == SHA256
