"""What a page costs to load."""

import gzip

from tests.support.clients import HTTP


def gzipped_size(responses):
    # Chromium keeps no body for a load that it gave up, as it may the tab's icon, so files are fetched again.
    files = {one.url for one in responses if one.request.method == "GET"}
    bodies = [HTTP.get(url).raise_for_status().content for url in files]
    bodies += [one.body() for one in responses if one.url not in files]
    return sum(len(gzip.compress(body)) for body in bodies)
