// Tests of the pages in the folder that is the first argument, all in one browser.
import assert from 'node:assert/strict';
import {after, test} from 'node:test';
import {Browser, serve} from './browser.mjs';

export const browser = await Browser.launch();
after(() => browser.close());

// `check` is given a function that opens a tab, with ?verbose. Each claim has a port, and so a storage, of its own.
// None may leave a problem in the console. PAWL_CLAIM, if set, runs only those whose names hold it.
export function claim(name, check) {
  test(name, {skip: !name.includes(process.env.PAWL_CLAIM ?? '')}, async () => {
    const site = await serve(process.argv[2]);
    const tabs = [];
    try {
      await check(async ({folder = '', query = '', runs = true, ...options} = {}) => {
        const tab = await browser.open(`${site.url}/${folder}?verbose&${query}`, {width: 200, height: 100, ...options});
        tabs.push(tab);
        await tab.until('page.running || element("progress").hidden');
        assert.equal(await tab.evaluate('page.running'), runs, await tab.evaluate('element("message").innerText'));
        return tab;
      });
      assert.deepEqual(tabs.flatMap(tab => tab.problems), []);
    } finally {
      await Promise.allSettled(tabs.map(tab => tab.close()));
      site.close();
    }
  });
}
