// What every page does, shown with probe.c. Usage: node page_test.mjs FOLDER_OF_ITS_PAGE
import assert from 'node:assert/strict';
import {writeFile} from 'node:fs/promises';
import {join} from 'node:path';
import {browser, claim} from './claims.mjs';

const stored = async tab => (await tab.expect('stored <')).match(/<(.*)>/)[1];
const message = tab => tab.until('!element("cover").hidden && element("message").innerText');

async function makeProgress(tab) {
  await tab.click(100, 50);
  await tab.expect('button up');
}

claim('the canvas follows the size and density of the screen', async open => {
  const tab = await open({scale: 2});
  await tab.expect('size 400 200, scale 2');
  await tab.setScreen({width: 120, height: 160, scale: 3});
  await tab.expect('size 360 480, scale 3');
  await tab.click(30, 40);
  await tab.expect('button down at 90 120');
});

claim('two fingers are reported, and only the first clicks', async open => {
  const tab = await open({touch: true});
  await tab.touch('touchStart', [50, 50], [150, 60]);
  await tab.touch('touchEnd');
  await tab.expect('finger up at 150 60');
  await tab.frames(2);
  assert.deepEqual(tab.lines.flatMap(line => line.match(/button .*/) ?? []), ['button down at 50 50', 'button up at 50 50']);
});

claim('a text field takes typing and pasting, and a finger brings up a prompt', async open => {
  const tab = await open({touch: true});
  await tab.click(10, 10);
  await tab.expect('button up');
  await tab.frames(2);
  await tab.press('KeyA', {key: 'é'});
  await tab.expect('field <é>');
  await tab.press('KeyA', {modifiers: 2});
  await tab.press('KeyX', {modifiers: 2});
  await tab.expect('field <>');
  await tab.evaluate('page.input.clipboard = ""');
  await tab.press('KeyV', {modifiers: 2, commands: ['paste']});
  await tab.expect('field <é>');
  tab.on('Page.javascriptDialogOpening', () => tab.send('Page.handleJavaScriptDialog', {accept: true, promptText: 'a b'}));
  await tab.tap(10, 10);
  await tab.expect('field <a b>');
});

claim('a locked pointer looks, and freeing it lets go of the keys', async open => {
  const tab = await open();
  await tab.key('keyDown', 'KeyL');
  await tab.until('page.input.holdsLock');
  for (const x of [50, 60, 67]) {
    await tab.mouse('mouseMoved', x, 50);
    await tab.frames(1);
  }
  await tab.expect('look 7 0');
  await tab.evaluate('document.exitPointerLock()');
  await tab.expect('focus lost');
  await tab.expect('key L up');
  await tab.expect('focus gained');
});

claim('a game that frees the pointer and takes it again at once keeps the focus', async open => {
  const tab = await open();
  await tab.press('KeyL');
  await tab.until('page.input.holdsLock');
  await tab.evaluate(`new Promise(changed => {
    document.addEventListener('pointerlockchange', () => changed());
    [false, true].forEach(captured => page.input.captureMouse(captured));
  })`);
  await tab.press('KeyA');
  await tab.expect('key A up');
  assert.ok(!tab.lines.some(line => line.includes('focus lost')));
});

claim('a finger takes over from a locked pointer, and the game keeps the focus', async open => {
  const tab = await open({touch: true});
  await tab.press('KeyL');
  await tab.until('page.input.locked');
  await tab.tap(20, 30);
  await tab.until('!page.input.locked');
  await tab.tap(50, 60);
  await tab.expect('finger down at 50 60');
  assert.ok(!tab.lines.some(line => line.includes('focus lost')));
});

claim('leaving fullscreen in the browser changes the setting', async open => {
  const tab = await open();
  await tab.press('KeyF');
  await tab.until('!!document.fullscreenElement');
  await tab.frames(2);
  await tab.evaluate('document.exitFullscreen()');
  await tab.expect('fullscreen off');
});

claim('a standard gamepad has the buttons and axes of a desktop one', async open => {
  const buttons = Array.from({length: 17}, (none, i) => ({value: {15: 1, 7: 0.25}[i] ?? 0}));
  const pad = {mapping: 'standard', buttons, axes: [0, -0.5, 0, 0]};
  const tab = await open({script: `navigator.getGamepads = () => [null, ${JSON.stringify(pad)}]`});
  await tab.expect('pad button 12 down');
  await tab.expect('pad axis 1 -0.50');
  await tab.expect('pad axis 5 0.25');
});

claim('sound starts with the first gesture, and a hidden tab is silent and has paused', async open => {
  const tab = await open();
  await tab.frames(2);
  assert.equal(await tab.evaluate('page.sound'), null);
  await tab.press('Space');
  await tab.until('page.sound?.state === "running"');
  await tab.hide();
  await tab.until('page.sound.state === "suspended"');
  await tab.expect('focus lost');
  await tab.send('Page.bringToFront');
  await tab.until('page.sound.state === "running"');
});

claim('progress and the last save outlast a reload and a closed tab', async open => {
  const tab = await open();
  await makeProgress(tab);
  await tab.reload();
  assert.equal(await stored(tab), 'x.');
  await makeProgress(tab);
  await tab.close();
  assert.equal(await stored(await open()), 'x.x.');
});

claim('a second tab takes the progress over, and the first stops', async open => {
  const first = await open();
  await makeProgress(first);
  assert.equal(await stored(await open()), 'x');
  assert.match(await message(first), /another tab/);
});

claim('a tab that missed the news of a second cannot undo what that one saved', async open => {
  const first = await open({script: 'BroadcastChannel = class { postMessage() {} }'});
  const second = await open();
  await makeProgress(second);
  await makeProgress(second);
  await first.send('Page.bringToFront');
  await makeProgress(first);
  assert.match(await message(first), /another tab/);
  assert.equal(await stored(await open()), 'xx');
});

claim('a link gives the listed options and no others', async open => {
  const tab = await open({query: 'seed=7&data-dir=/elsewhere&record=/home/web_user/r&frames=1&campaign=mail'});
  await tab.expect('seed 7');
  await makeProgress(tab);
  await tab.reload();
  assert.equal(await stored(tab), 'x.');
});

claim('a bad option is named, as text', async open => {
  assert.match(await message(await open({query: 'seed=<b>1</b>', runs: false})), /--seed.*<b>1<\/b>/);
});

claim('a dropped file is opened', async open => {
  const path = join(browser.profile, 'màn 1.json');
  await writeFile(path, '{"moves": 3}');
  const tab = await open();
  await tab.drop(path);
  await tab.expect('dropped màn 1.json: {"moves": 3}');
});

claim('quitting saves, and says so on the page', async open => {
  const tab = await open();
  await tab.press('KeyQ');
  assert.match(await message(tab), /Thank you/);
  assert.equal(await stored(await open()), '.');
});

claim('without WebGL 2 the page says what is missing', async open => {
  const tab = await open({script: 'HTMLCanvasElement.prototype.getContext = () => null', runs: false});
  assert.match(await message(tab), /needs WebGL 2/);
});

claim('without storage the game runs, and says that progress will be lost', async open => {
  const tab = await open({script: 'indexedDB.open = () => { throw new DOMException("", "SecurityError"); }'});
  await makeProgress(tab);
  assert.match(await tab.evaluate('element("notices").innerText'), /progress will be lost/);
});
