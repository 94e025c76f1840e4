from urllib.parse import parse_qsl

from hypothesis import given, settings
from hypothesis import strategies as st

from dashboard import launch, links
from dashboard.options import all_options, checked

ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(ANYTHING)
def test_whatever_an_option_accepts_comes_back_from_a_link(value):
    view, _ = checked(dict.fromkeys(all_options(), value))
    assert links.from_query(dict(parse_qsl(links.encoded(view), keep_blank_values=True))) == (view, [])


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.text() | st.sampled_from(["NaN", "1e999", "[[", "-1", "null", "9" * 5_000]))
def test_each_value_in_a_link_is_used_or_gets_a_notice(typed):
    view, notices = links.from_query(dict.fromkeys([*all_options(), "unknown"], typed))
    assert len(view) + len(notices) == len(all_options()) + 1


def test_only_the_classroom_flag_opens_the_server_to_others():
    command, _ = launch.streamlit_command(["--server.port", "8600"])
    assert command == ["run", str(launch.APP), "--server.port", "8600"]
    assert 'address = "127.0.0.1"' in (launch.APP.parent / ".streamlit/config.toml").read_text("utf-8")
    assert "0.0.0.0" in launch.streamlit_command(["--classroom"])[0]
