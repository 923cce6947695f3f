import { render } from 'preact';
import { element, find } from '../../report/dom.js';
import { App } from './app.js';
import { keepAsking } from './asking.js';
import { asset } from './assets.js';
import { followAddress } from './state.js';

followAddress();
keepAsking();
document.head.append(element('style', {}, asset('reportStyles'), asset('styles')));
render(<App />, find('#lab'));
