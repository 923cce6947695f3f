// Loaded into a measured process, to report the most memory that all its threads held.
import { writeSync } from 'node:fs';

process.on('exit', () => writeSync(3, String(process.resourceUsage().maxRSS)));
