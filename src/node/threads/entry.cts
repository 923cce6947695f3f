import load = require('../bundled.cjs');

load('worker');
