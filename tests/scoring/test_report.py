import pytest

from umrparse.scoring.counts import Credit
from umrparse.scoring.report import Report

CREDITS = {
    "short": {"modal": Credit(1, 1, 1, 1), "coref": Credit()},
    "long": {"modal": Credit(0, 9, 0, 9), "coref": Credit(3, 4, 3, 4)},
}


def test_macro_weighs_documents_equally_and_pooled_by_size():
    averages = Report(CREDITS, {}).averages
    assert (averages["macro"]["modal"], averages["pooled"]["modal"]) == (50, 10)


@pytest.mark.parametrize(("skip_empty", "score", "mean"), [(True, None, 75), (False, 0, 37.5)])
def test_empty_layer_is_left_out_or_scores_zero(skip_empty, score, mean):
    report = Report(CREDITS, {}, skip_empty)
    assert report.documents["short"]["coref"] == score
    assert report.averages["macro"]["coref"] == mean


def test_interval_is_repeatable_and_near_the_normal_approximation():
    credits = {str(n): {"modal": Credit(n % 2, 1, n % 2, 1)} for n in range(100)}
    interval = Report(credits, {}).intervals["macro"]["modal"]
    assert interval == pytest.approx((40.2, 59.8), abs=1.5)
    assert Report(credits, {}).intervals["macro"]["modal"] == interval


def test_one_document_has_no_interval():
    report = Report({"long": CREDITS["long"]}, {})
    assert report.intervals["pooled"] == {"modal": None, "coref": None}
    assert "interval" not in str(report.table())
