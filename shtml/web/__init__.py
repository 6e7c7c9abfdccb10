"""The web: URLs, links, fetching and crawling."""
