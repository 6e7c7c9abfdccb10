"""Scrapy schedules and fetches; shtml reads. Start `shtml serve`, and give this its URL."""

import sys

import scrapy
from scrapy.crawler import CrawlerProcess
from scrapy.http import HtmlResponse

from shtml import css, links, parse, text


class Titles(scrapy.Spider):
    name = "titles"

    def parse(self, response):
        if isinstance(response, HtmlResponse):
            doc = parse(response.text)
            print(response.url, text(css("head > title", doc)))
            for url in links(doc, base=response.url):
                if url.startswith(self.start_urls[0]):
                    yield scrapy.Request(url)


process = CrawlerProcess(
    {
        "ROBOTSTXT_OBEY": True,
        "LOG_LEVEL": "ERROR",
        "TELNETCONSOLE_ENABLED": False,
        "REMOTE_CONTROL_ENABLED": False,
        "COOKIES_ENABLED": False,
    }
)
process.crawl(Titles, start_urls=[sys.argv[1]])
process.start()
