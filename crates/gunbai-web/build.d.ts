/** The site's version, and the checksum of each file but the page and the service worker. */
declare const BUILD: { version: string; files: Record<string, string> };
