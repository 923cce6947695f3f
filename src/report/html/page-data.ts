/** What the page hands to its script, beside each chart's views. */

export interface TableColumn {
  heading: string;
  /** What its figures are counted in. */
  unit?: string;
  /** Set in a column that names the rows, to what comes before such a name: "against " or "dice=", or nothing. */
  prefix?: string;
  opponent?: boolean;
  /** In the first column: the names that all rows share, and so have no column. */
  shared?: string;
  /** By row. */
  texts: string[];
  /** What a column of figures sorts by. Null where a row has none. */
  keys?: (number | null)[];
}

/** Gzipped, in base 64, by file name. */
export type PackedFiles = Record<string, string>;
