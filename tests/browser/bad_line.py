"""A line that loses a page's posts, also across a reload.

Playwright's routes won't do for that: a request that is sent as its page unloads can slip past.
"""

_LOSSY_FETCH = """{
    const send = fetch;
    window.fetch = async (address, options) => {
        const lost = options?.method === "POST" && sessionStorage.lost;
        if (!lost) return send(address, options);
        if (lost === "reply") await send(address, options);
        throw new TypeError("Failed to fetch");
    };
}"""


def lose_each(page, message):
    """The message is "request" or "reply"."""
    page.add_init_script(_LOSSY_FETCH)
    page.evaluate(f"lost => {{ sessionStorage.lost = lost; {_LOSSY_FETCH} }}", message)


def lose_nothing(page):
    page.evaluate("delete sessionStorage.lost")
