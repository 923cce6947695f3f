import { form } from '../asking.js';
import { original, settings, tab } from '../state.js';

import { Players } from './players.js';
import { Rules } from './rules.js';
import { Sampling } from './sampling.js';

export function SettingsForm() {
  const shown = form.value;
  const simulates = tab.value !== 'play';
  return (
    <div class="settings">
      {shown && <Rules form={shown} />}
      {shown && simulates && <Players form={shown} />}

      {shown && <Sampling decides={shown.strategies.length > 0} />}
      {settings.value !== original.value.start && (
        <button
          type="button"
          name="reset"
          onClick={() => {
            settings.value = original.value.start;
          }}
        >
          Put every setting back
        </button>
      )}
    </div>
  );
}
