import type { Session } from 'node:inspector';
import { createRequire } from 'node:module';
import type { ScopesOf } from '../../compile/trace/scope.js';

const HANDOVER = '__dicesimClosure';
let session: Session | undefined;

/** A session with this very thread answers at once. */
function ask<Answer>(method: string, parameters: object): Answer {
  if (session === undefined) {
    session = new (createRequire(import.meta.url)('node:inspector').Session)() as Session;
    session.connect();
  }
  let answer: unknown;
  session.post(method, parameters, (_error, found) => {
    answer = found;
  });
  return answer as Answer;
}

interface Properties {
  internalProperties?: { name: string; value?: { objectId?: string } }[];
}

/** The variables that a function has captured, as V8's inspector shows them. They are copies, as of this moment. */
export const scopesOf: ScopesOf = (callee) => {
  const scopes: Record<string, unknown>[] = [];
  const global = globalThis as Record<string, unknown>;
  global[HANDOVER] = { callee, scopes };
  try {
    const { result } = ask<{ result: { objectId: string } }>('Runtime.evaluate', {
      expression: `${HANDOVER}.callee`,
      objectGroup: HANDOVER,
    });
    const properties = ask<Properties>('Runtime.getProperties', { objectId: result.objectId, ownProperties: true });
    const list = properties.internalProperties?.find(({ name }) => name === '[[Scopes]]');
    // The last is the global scope.
    const functionDeclaration = `function () { for (let at = 0; at < this.length - 1; at++) ${HANDOVER}.scopes.push(this[at].object); }`;
    if (list !== undefined) ask('Runtime.callFunctionOn', { objectId: list.value?.objectId, functionDeclaration });
    return scopes;
  } finally {
    ask('Runtime.releaseObjectGroup', { objectGroup: HANDOVER });
    delete global[HANDOVER];
  }
};
