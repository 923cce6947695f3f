import type { AnyRecord } from '../../sim/record/record.js';

/** The report, in pieces. `csvFiles` are already in `folder`. */
export function reportPage(record: AnyRecord, _folder: string, _csvFiles: readonly string[]): Iterable<string> {
  return [`<!doctype html><meta charset="utf-8"><p>${record.finding.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}`];
}
