import { vi } from 'vitest';

// The support modules register hooks that clean up after a file, so each file needs its own copy of them.
vi.resetModules();

// A queue that the developer uses is not for tests.
process.env.SIM_QUEUE = '';
