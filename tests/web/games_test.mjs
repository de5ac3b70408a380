// Plays the games as they are shipped. Usage: node games_test.mjs FOLDER_OF_PAGES PAWL
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {readFile} from 'node:fs/promises';
import {fileURLToPath} from 'node:url';
import {until} from './browser.mjs';
import {claim} from './claims.mjs';

const fixture = name => fileURLToPath(new URL(name, import.meta.url));

// Taps its way from the menu to the board, and swipes where the hints point. The game says where things are.
async function playFirstStage(tab) {
  const WAY_IN = ['play', 'stage_1'];
  for (;;) {
    const start = tab.cursor;
    const line = await tab.expect(/showing (?!gameplay)|at rest .*playing|hinting/);
    const numbers = line.match(/-?\d+/g)?.map(Number);
    if (/showing (win|lose|error)/.test(line)) {
      return line;
    } else if (line.includes('at rest')) {
      await tab.press('KeyH');
    } else if (line.includes('hinting')) {
      await tab.swipe(numbers.slice(-4, -2), numbers.slice(-2));
    } else {
      const listing = tab.lines.slice(start, tab.cursor - 1).join('\n').split('showing').at(-1);
      const buttons = [...listing.matchAll(/button (\w+) is at (\d+),(\d+)/g)];
      const [, , x, y] = buttons.find(([, id]) => WAY_IN.includes(id)) ?? buttons[0];
      await tab.tap(Number(x), Number(y));
    }
  }
}

claim('a match-3 stage is won by touch, and is still won after a reload', async open => {
  const tab = await open({folder: 'match3/', query: 'seed=1', width: 216, height: 384, touch: true});
  const stage = await readFile(fixture('short_stage.json'), 'utf8');
  await tab.evaluate(`page.program.FS.writeFile('/assets/stages/stage_01.json', ${JSON.stringify(stage)})`);
  assert.match(await tab.expect('stages cleared'), /: 0$/);
  assert.match(await playFirstStage(tab), /showing win/);
  await tab.reload();
  assert.match(await tab.expect('stages cleared'), /: 1$/);
});

const SHOOTER = {folder: 'shooter/', width: 240, height: 135};

// The corridor's exit is straight ahead, behind a wall that must be shot.
async function holdForwardAndFire(tab) {
  await tab.key('keyDown', 'KeyW');
  await tab.until('page.input.holdsLock');
  await tab.mouse('mousePressed', 0, 0);
}

claim('the shooter starts its campaign, and a dropped level is won with keys and mouse', async open => {
  const tab = await open(SHOOTER);
  await tab.expect('the window is open');
  await tab.press('Enter');
  await tab.expect('screen: playing');
  await tab.frames(2);
  await tab.drop(fixture('corridor.json'));
  await tab.expect('entered Corridor');
  await holdForwardAndFire(tab);
  await tab.expect('screen: complete');
});

// Runs `pawl net`. Its `result` is what --json prints.
function startPeer(...words) {
  const child = spawn(process.argv[3], ['net', ...words, '--code', 'TEST', '--inputs', fixture('spin.jsonl'), '--json']);
  const peer = {out: '', errors: '', stop: () => child.kill()};
  child.stdout.on('data', text => peer.out += text);
  child.stderr.on('data', text => peer.errors += text);
  const closed = once(child, 'close');
  peer.result = async () => {
    assert.equal((await closed)[0], 0, peer.errors);
    return JSON.parse(peer.out);
  };
  return peer;
}

// The host waits for a third player, who comes over UDP once the page is ready, however long that takes.
claim('a page wins beside a UDP player, plays on while hidden, and ends on the hash of the host', async open => {
  const STEPS = 600;
  const peers = [startPeer('host', fixture('corridor.json'), '--bind=127.0.0.1', '--port=0', '--players=3', `--steps=${STEPS}`)];
  try {
    const [address] = await until(() => peers[0].errors.match(/127\.0\.0\.1:\d+/), 'hosting');
    const tab = await open({...SHOOTER, query: `join=${address}&code=TEST`});
    await tab.expect('entered Corridor');

    await tab.press('KeyW');
    await tab.until('page.input.holdsLock');
    await tab.evaluate('document.exitPointerLock()'); // as Escape does
    await tab.expect('screen: paused');
    await tab.press('Enter');
    await tab.expect('screen: playing');

    await holdForwardAndFire(tab);
    await tab.frames(2);
    peers.push(startPeer('join', address));
    await tab.expect('screen: complete');
    await tab.hide();
    const [host, joiner] = await Promise.all(peers.map(peer => peer.result()));
    await tab.expect("The host's match is over");
    await tab.evaluate('page.end()');
    assert.match(await tab.expect('left Corridor'), new RegExp(`complete after \\d+ steps, hash ${host.hash}`));
    assert.equal(joiner.hash, host.hash);
    assert.equal(host.desyncs, 0);
  } finally {
    peers.forEach(peer => peer.stop());
  }
});

claim('the racing starter runs', async open => {
  const tab = await open({folder: 'racing/', width: 432, height: 216, touch: true});
  await tab.expect('entered Highland');
  await tab.expect('the window is open');
});

claim('the starter runs, and pauses at a touch', async open => {
  const tab = await open({folder: 'platformer/', width: 432, height: 216, touch: true});
  await tab.expect('the window is open');
  await tab.tap(412, 34);
  await tab.expect('screen: paused');
});
