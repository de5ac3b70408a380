// Loads the program, runs its frames, and says why when it cannot. pawl-page puts before this the
// program's own script, which defines createProgram, and GAME, which describes the download.

const element = id => document.getElementById(id);
const KEPT_LINES = 6;
const FRAMES_TO_PAUSE = 3; // menus take one press a frame, and some may be waiting
const HIDDEN_FRAME_MS = 100; // well within the half second for which a host waits for an input

// Only the listed options, each as one word: a link can name no file and no folder.
function optionsOfLink(query) {
  return [...new URLSearchParams(query)]
    .filter(([name]) => GAME.linkOptions.includes(name))
    .map(([name, value]) => value ? `--${name}=${value}` : `--${name}`);
}

// Null if nothing is.
function whatIsMissing() {
  if (location.protocol === 'file:') {
    return 'This game has to be opened from a web server, and not from a folder.';
  }
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl) {
    return 'This game needs WebGL 2, which this browser lacks or has turned off. ' +
      'Turn on graphics acceleration in its settings, or try another browser.';
  }
  if (!window.WebAssembly || !window.DecompressionStream) {
    return 'This game needs a newer browser, with WebAssembly turned on.';
  }
  return null;
}

// Gives a map from each file's name to its bytes.
async function download(progress) {
  const response = await fetch(`game.data?${GAME.version}`);
  if (!response.ok) throw new Error(`The server answered ${response.status} for game.data.`);
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      progress.value = (received += chunk.length) / GAME.size;
      next.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream('gzip'));
  const bytes = new Uint8Array(await new Response(unpacked).arrayBuffer());
  if (received !== GAME.size) throw new Error('game.data is not the one that goes with this page.');
  let at = 0;
  return new Map(GAME.files.map(([name, size]) => [name, bytes.subarray(at, at += size)]));
}

async function untilVisible() {
  while (document.hidden) {
    await new Promise(resolve => document.addEventListener('visibilitychange', resolve, {once: true}));
  }
}

class Page {
  canvas = element('canvas');
  input = new Input(this, this.canvas);
  running = false;
  lines = []; // the last that the program printed
  notices = new Map(); // from its text to its element and timer
  sound = null; // an AudioContext
  touchScreen = matchMedia('(pointer: coarse)');
  lastFrameAt = 0;

  async load() {
    const missing = whatIsMissing();
    if (missing) return this.stop(missing);
    const files = await download(element('progress'));
    this.program = await createProgram({
      page: this,
      wasmBinary: files.get('program.wasm'),
      thisProgram: GAME.program,
      printErr: line => this.print(line),
      pawlFilesChanged: () => this.home.changed = true,
      pawlMessageArrived: () => queueMicrotask(() => this.keepUpWhileHidden()), // once the program has returned
    });
    files.delete('program.wasm');
    files.forEach((bytes, name) => writeFile(this.program.FS, `/${name}`, bytes));
    await untilVisible(); // a tab opened in the background must not stop the one being played
    await this.openHome();
    const status = this.program.callMain(optionsOfLink(location.search));
    this.home.flush();
    if (!this.running) this.ended(status);
  }

  async openHome() {
    this.home = new HomeFolder(this.program.FS, {
      superseded: () => this.stop('The game was opened in another tab, and goes on there.', 'Play here'),
      failed: error => this.notice(`Your progress was not saved: the browser's storage is full or closed (${error?.name}).`, 12),
    });
    await this.home.open(`pawl/${GAME.program}`).catch(() =>
      this.notice('This browser lets the game store nothing, so your progress will be lost when the page closes.', 20));
  }

  print(line) {
    console.log(line);
    this.lines = [...this.lines, line].slice(-KEPT_LINES);
  }

  // The program's window has opened.
  open(title, wide) {
    document.title = title;
    this.input.learnLayout();
    const upright = matchMedia('(pointer: coarse) and (orientation: portrait)');
    upright.onchange = () => wide && upright.matches && this.notice('This game plays best with the screen on its side.');
    upright.onchange();
  }

  run() {
    this.running = true;
    element('cover').hidden = true;
    this.canvas.focus();
    document.addEventListener('visibilitychange', () => this.visibilityChanged());
    addEventListener('pagehide', () => this.end());
    addEventListener('pageshow', event => event.persisted && location.reload());
    this.canvas.addEventListener('webglcontextlost', () => {
      this.end();
      this.stop('The browser took the graphics away from the game.', 'Start again');
    });
    const tick = () => this.frame() && requestAnimationFrame(tick);
    requestAnimationFrame(tick);
  }

  // Returns whether there is another. After a crash nothing more is stored.
  frame() {
    try {
      if (this.running && !this.program._pawl_page_frame()) this.end();
    } catch (error) {
      this.stop(`The game has crashed: ${error.message}`, 'Start again');
      throw error;
    }
    if (this.running) this.home.flush();
    this.lastFrameAt = performance.now();
    return this.running;
  }

  // A hidden tab gets no animation frames and few timers, so the host's messages drive an online game.
  keepUpWhileHidden() {
    if (document.hidden && performance.now() - this.lastFrameAt >= HIDDEN_FRAME_MS) this.frame();
  }

  // Lets the game pause and save at once: a hidden tab gets no frames, and may never get another.
  interrupt() {
    this.input.loseFocus();
    for (let i = 0; i < FRAMES_TO_PAUSE; i++) this.frame();
  }

  visibilityChanged() {
    if (document.hidden) {
      this.interrupt();
      this.silence();
    } else {
      this.input.send('focus', document.hasFocus());
      this.wakeSound();
    }
  }

  silence() {
    this.sound?.suspend().catch(() => {});
  }

  wakeSound() {
    if (this.running && this.sound?.state !== 'running') this.sound?.resume().catch(() => {});
  }

  end() {
    if (!this.running) return;
    this.running = false;
    const status = this.program._pawl_page_end();
    this.home.flush();
    this.ended(status);
  }

  ended(status) {
    this.stop(status ? this.lines.join('\n') : 'Thank you for playing.', status ? 'Start again' : 'Play again');
    if (status) element('again').onclick = () => location.replace(location.pathname); // the link may be at fault
  }

  // Covers the game. `action` labels a button that loads the page again.
  stop(message, action) {
    this.running = this.input.listening = false;
    this.input.captureMouse(false);
    this.silence();
    element('cover').hidden = false;
    element('progress').hidden = true;
    element('message').textContent = message;
    Object.assign(element('again'), {hidden: !action, textContent: action, onclick: () => location.reload()});
  }

  notice(text, seconds = 6) {
    const line = this.notices.get(text)?.line ?? element('notices').appendChild(document.createElement('p'));
    line.textContent = text;
    clearTimeout(this.notices.get(text)?.timer);
    this.notices.set(text, {line, timer: setTimeout(() => this.notices.delete(text) && line.remove(), seconds * 1000)});
  }

  // Gives the canvas a pixel for each of the screen's, and returns how many make a CSS pixel.
  fitCanvas(size) {
    const {canvas} = this;
    size.set([canvas.clientWidth, canvas.clientHeight].map(side => Math.max(Math.round(side * devicePixelRatio), 1)));
    if (canvas.width !== size[0] || canvas.height !== size[1]) {
      [canvas.width, canvas.height] = size;
    }
    return devicePixelRatio;
  }

  setIcon(pixels, width, height) {
    const picture = Object.assign(document.createElement('canvas'), {width, height});
    picture.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(pixels), width), 0, 0);
    element('icon').href = picture.toDataURL();
  }

  openUrl(url) {
    const tab = window.open(url, '_blank');
    if (tab) tab.opener = null;
    return !!tab;
  }
}

const page = new Page();
page.load().catch(error => page.stop(`The game could not be loaded. ${error.message}`, 'Try again'));
