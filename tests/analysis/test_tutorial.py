from tests.manual import blocks_of, run_shell


def test_the_manual_goes_from_the_turning_point_to_the_report(tmp_path):
    printed = run_shell("".join(blocks_of("analysis.md", "sh")), tmp_path)

    for promised in (
        "Israel 21 14.9 13",
        "1. Decision 1255",
        "Hizbullah offers a ceasefire",
        "The games share their first 1,254 events",
        "16 games from event",
        "Israel refuses the ceasefire",
        "Success 83% 5/6",
        "Note: Israel stopped while it was behind",
    ):
        assert promised in printed
    written = (
        "turning-points.html",
        "comparison.html",
        "report.html",
        "report.docx",
        "tables.xlsx",
    )
    assert all((tmp_path / name).stat().st_size > 5_000 for name in written)
    assert "Israel stopped while it was behind" in (tmp_path / "report.html").read_text()
