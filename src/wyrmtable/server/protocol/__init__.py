"""The bodies and replies of the routes that are not a table's or a campaign's."""
