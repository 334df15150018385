"""What a page costs to load."""

import gzip

from tests.support.clients import HTTP


def gzipped_size(responses):
    # Chromium may drop any body, so files are fetched again, and other replies count as they were sent.
    files = {one.url for one in responses if one.request.method == "GET"}
    bodies = [HTTP.get(url).raise_for_status().content for url in files]
    others = [int(one.headers["content-length"]) for one in responses if one.url not in files]
    return sum(len(gzip.compress(body)) for body in bodies) + sum(others)
