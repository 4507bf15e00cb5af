/** How a realm presents itself, as its admin set it. */
export interface Branding {
  name: string;
  /** A `data:` URI, so that nothing is fetched from another host. */
  logo?: string;
  /** `#rrggbb` */
  colour?: string;
}

/** The same for a page, which links to the logo and does not carry it. */
export interface Brand {
  name: string;
  logoUrl?: string;
  colour?: string;
}
