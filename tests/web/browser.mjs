// Drives a page in headless Chromium with real input events, over the DevTools protocol.
//
//     const site = await serve('build/dist/web');
//     const browser = await Browser.launch();
//     const tab = await browser.open(`${site.url}/match3/?verbose`, {width: 390, height: 844, touch: true});
//     await tab.expect('the window is open');
//     await tab.tap(195, 500);
//     await tab.screenshot('menu.png');
//     assert.deepEqual(tab.problems, []);
//     await browser.close();
//     site.close();
//
// Positions are CSS pixels. With DISPLAY set, as under xvfb-run, Mesa draws; otherwise SwiftShader.
// CHROMIUM names the browser, if it is not `chromium` on the path.
// A wait fails after PAWL_PATIENCE_SECONDS, or two minutes.
import {spawn} from 'node:child_process';
import {EventEmitter, once} from 'node:events';
import {mkdtemp, readFile, rm, writeFile} from 'node:fs/promises';
import {createServer} from 'node:http';
import {tmpdir} from 'node:os';
import {extname, join, normalize, resolve} from 'node:path';

const PATIENCE_MS = Number(process.env.PAWL_PATIENCE_SECONDS ?? 120) * 1000;

// Waits for a function to give a true value, and returns it. `what` says what was awaited, or is a function that does.
export async function until(test, what) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end;) {
    const value = await test();
    if (value) return value;
    await new Promise(wake => setTimeout(wake, 100));
  }
  throw new Error(`Never: ${typeof what === 'function' ? what() : what}`);
}

// A plain file server, on a free port of 127.0.0.1.
export async function serve(folder) {
  const types = {'.html': 'text/html', '.js': 'text/javascript'};
  const server = createServer(async (request, response) => {
    const path = normalize(new URL(request.url, 'http://127.0.0.1').pathname).replace(/\/$/, '/index.html');
    const bytes = await readFile(join(folder, path)).catch(() => null);
    response.writeHead(bytes ? 200 : 404, {'Content-Type': types[extname(path)] ?? 'application/octet-stream'});
    response.end(bytes);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return {url: `http://127.0.0.1:${server.address().port}`, close};
}

export class Browser {
  events = new EventEmitter(); // named by a request's number, or a session and a method
  requests = 0;

  static async launch(flags = []) {
    const browser = new Browser();
    browser.profile = await mkdtemp(join(tmpdir(), 'pawl-browser-'));
    browser.process = spawn(process.env.CHROMIUM ?? 'chromium', [
      '--headless', '--remote-debugging-pipe', `--user-data-dir=${browser.profile}`, '--no-first-run',
      '--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic',
      '--disable-extensions', '--mute-audio', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      ...process.env.DISPLAY ? ['--use-angle=gl', '--ignore-gpu-blocklist', '--enable-gpu'] :
        ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
      ...process.getuid?.() === 0 ? ['--no-sandbox'] : [],
      ...flags, 'about:blank',
    ], {stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe']});
    let unread = '';
    browser.process.stdio[4].setEncoding('utf8').on('data', text => {
      const messages = (unread + text).split('\0');
      unread = messages.pop();
      for (const {id, sessionId, method, params, result, error} of messages.map(each => JSON.parse(each))) {
        browser.events.emit(id ? `${id}` : `${sessionId} ${method}`, params ?? result, error);
      }
    });
    await browser.send('Browser.getVersion');
    return browser;
  }

  async send(method, params = {}, sessionId = undefined) {
    const id = ++this.requests;
    this.process.stdio[3].write(JSON.stringify({id, method, params, sessionId}) + '\0');
    const [result, error] = await once(this.events, `${id}`, {signal: AbortSignal.timeout(PATIENCE_MS)});
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  // `script` runs before the page's own. Tabs share their storage, unless `incognito`.
  async open(url, {script, incognito, ...screen} = {}) {
    const context = incognito ? await this.send('Target.createBrowserContext') : {};
    const {targetId} = await this.send('Target.createTarget', {url: 'about:blank', ...context});
    const {sessionId} = await this.send('Target.attachToTarget', {targetId, flatten: true});
    const tab = new Tab(this, targetId, sessionId);
    await Promise.all(['Page', 'Runtime', 'Log'].map(domain => tab.send(`${domain}.enable`)));
    await tab.setScreen(screen);
    if (script) await tab.send('Page.addScriptToEvaluateOnNewDocument', {source: script});
    await tab.load('Page.navigate', {url});
    return tab;
  }

  async close() {
    const exit = once(this.process, 'exit');
    this.process.kill();
    await exit;
    await rm(this.profile, {recursive: true, force: true, maxRetries: 5});
  }
}

class Tab {
  lines = []; // what the program has printed
  problems = []; // the console's errors and warnings, and uncaught exceptions
  cursor = 0; // expect looks from this line on

  constructor(browser, target, session) {
    Object.assign(this, {browser, target, session});
    this.on('Runtime.consoleAPICalled', ({type, args}) => {
      const line = args.map(each => each.value ?? each.description).join(' ');
      (type === 'log' && !line.includes('OpenGL error') ? this.lines : this.problems).push(line);
    });
    this.on('Runtime.exceptionThrown', ({exceptionDetails: {exception, text}}) =>
      this.problems.push(exception?.description ?? text));
    this.on('Log.entryAdded', ({entry}) => ['error', 'warning'].includes(entry.level) && this.problems.push(entry.text));
  }

  on(method, handle) {
    this.browser.events.on(`${this.session} ${method}`, handle);
  }

  send(method, params) {
    return this.browser.send(method, params, this.session);
  }

  async load(method, params) {
    const loaded = once(this.browser.events, `${this.session} Page.loadEventFired`);
    await this.send(method, params);
    await loaded;
  }

  reload() {
    return this.load('Page.reload');
  }

  close() {
    return this.browser.send('Target.closeTarget', {targetId: this.target});
  }

  // Opens a blank tab in front of it.
  async hide() {
    await this.browser.send('Target.createTarget', {url: 'about:blank'});
    await this.until('document.hidden');
  }

  async setScreen({width = 640, height = 360, scale = 1, touch = false}) {
    await this.send('Emulation.setDeviceMetricsOverride', {width, height, deviceScaleFactor: scale, mobile: touch});
    await this.send('Emulation.setTouchEmulationEnabled', {enabled: touch, maxTouchPoints: 5});
  }

  // The page's own state is `page`: see librender/src/platform/web/page.
  async evaluate(expression) {
    const {result, exceptionDetails} = await this.send('Runtime.evaluate', {expression, awaitPromise: true, returnByValue: true});
    if (exceptionDetails) throw new Error(result.description);
    return result.value;
  }

  // Waits for a function, or an expression in the page, to give a true value, and returns it.
  until(test, what = test) {
    return until(typeof test === 'string' ? () => this.evaluate(test) : test,
      () => [what, ...this.lines, ...this.problems].join('\n'));
  }

  // Waits for a further line that holds `part`, a text or a RegExp, and returns it. With ?verbose the games say much.
  async expect(part) {
    const holds = line => part.test?.(line) ?? line.includes(part);
    this.cursor = await this.until(() => this.lines.findIndex((line, i) => i >= this.cursor && holds(line)) + 1, part);
    return this.lines[this.cursor - 1];
  }

  frames(count) {
    return this.evaluate(`(async () => { for (let i = 0; i < ${count}; i++) await new Promise(requestAnimationFrame); })()`);
  }

  // `code` is a KeyboardEvent.code; `type` is keyDown or keyUp.
  key(type, code, more = {}) {
    const key = code.replace(/^(Key|Digit)(.)$/, (all, kind, sign) => sign.toLowerCase()).replace('Space', ' ');
    return this.send('Input.dispatchKeyEvent', {type, code, key, ...more});
  }

  async press(code, more) {
    await this.key('keyDown', code, more);
    await this.key('keyUp', code, more);
  }

  // `type` is mouseMoved, mousePressed or mouseReleased.
  mouse(type, x, y) {
    return this.send('Input.dispatchMouseEvent', {type, x, y, ...type === 'mouseMoved' ? {} : {button: 'left', clickCount: 1}});
  }

  async click(x, y) {
    for (const type of ['mouseMoved', 'mousePressed', 'mouseReleased']) await this.mouse(type, x, y);
  }

  // `type` is touchStart, touchMove or touchEnd, and each finger is [x, y].
  touch(type, ...fingers) {
    return this.send('Input.dispatchTouchEvent', {type, touchPoints: fingers.map(([x, y], id) => ({x, y, id}))});
  }

  async tap(x, y) {
    await this.touch('touchStart', [x, y]);
    await this.touch('touchEnd');
  }

  async swipe(from, to) {
    await this.touch('touchStart', from);
    await this.touch('touchMove', to);
    await this.touch('touchEnd');
  }

  async drop(...paths) {
    const data = {items: [], files: paths.map(path => resolve(path)), dragOperationsMask: 1};
    for (const type of ['dragEnter', 'dragOver', 'drop']) await this.send('Input.dispatchDragEvent', {type, x: 50, y: 50, data});
  }

  async screenshot(path) {
    await writeFile(path, (await this.send('Page.captureScreenshot')).data, 'base64');
  }
}
