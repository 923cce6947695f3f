/** What the page hands to its script, beside each chart's views. */

export interface TableColumn {
  heading: string;
  /** By row. */
  texts: string[];
  /** What a column of figures sorts by. Null where a row has none. */
  keys?: (number | null)[];
}

/** Gzipped, in base 64, by file name. */
export type PackedFiles = Record<string, string>;
