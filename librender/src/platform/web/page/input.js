// The browser's input, passed to events.c, and what a browser grants only after a gesture.

const MOUSE_BUTTONS = [0, 2, 1, 3, 4]; // PawlMouseButton, by MouseEvent.button
const PAD_BUTTONS = [0, 1, 2, 3, 4, 5, 8, 9, 16, 10, 11, 12, 15, 13, 14]; // by PawlGamepadButton
const PAD_TRIGGERS = [6, 7];
const NOTCH = [100, 3, 1]; // by WheelEvent.deltaMode
const ESCAPE_ECHO_MS = 200;
const MOST_DROPPED_MIB = 256;

class Input {
  listening = false; // the program has a window
  fullscreen = false; // as asked for; the browser may be waiting for a gesture
  captured = false; // likewise
  holdsLock = false; // it was granted, and we have not given it up: only the player can end it
  escaped = false; // the player freed the pointer, and has made no gesture since
  clipboard = '';
  byFinger = false;
  gestured = false;
  escapedAt = -Infinity;
  fingers = new Map(); // from a pointer's id to its last event
  pads = [];

  constructor(page, canvas) {
    this.page = page;
    this.canvas = canvas;
    const on = (target, type, handle) =>
      target.addEventListener(type, event => this.listening && handle(event), {passive: false});
    on(window, 'keydown', event => this.key(event, true));
    on(window, 'keyup', event => this.key(event, false));
    on(window, 'paste', event => this.clipboard = event.clipboardData.getData('text/plain'));
    on(canvas, 'mousedown', event => this.button(event, true));
    on(window, 'mouseup', event => this.button(event, false));
    on(window, 'mousemove', event => this.move(event));
    on(canvas, 'wheel', event => this.wheel(event));
    on(canvas, 'contextmenu', event => event.preventDefault());
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel']) {
      on(canvas, type, event => event.pointerType !== 'mouse' && this.finger(event));
    }
    on(window, 'focus', () => this.send('focus', true));
    on(window, 'blur', () => this.loseFocus());
    on(document, 'pointerlockchange', () => this.lockChanged());
    on(document, 'fullscreenchange', () => this.fullscreen = !!document.fullscreenElement);
    on(window, 'gamepadconnected', ({gamepad}) => gamepad.mapping !== 'standard' &&
      page.notice(`The browser does not know the layout of the gamepad "${gamepad.id}".`));
    // Ctrl+W cannot be kept from the browser, and is also crouching forwards.
    on(window, 'beforeunload', event => this.locked && this.control && event.preventDefault());
    addEventListener('dragover', event => event.preventDefault());
    addEventListener('drop', event => {
      event.preventDefault();
      this.drop([...event.dataTransfer.files]);
    });
  }

  send(name, ...values) {
    if (this.listening) {
      const types = values.map(value => typeof value === 'string' ? 'string' : 'number');
      this.page.program.ccall(`pawl_page_${name}`, null, types, values);
    }
  }

  pixels({clientX, clientY}) {
    const {width, height, clientWidth, clientHeight} = this.canvas;
    return [clientX * width / clientWidth, clientY * height / clientHeight];
  }

  gesture() {
    this.gestured = true;
    this.escaped = false;
    this.page.wakeSound();
    this.claim();
  }

  hadGesture() {
    return navigator.userActivation?.hasBeenActive ?? this.gestured;
  }

  // Asks for the pointer and the screen. What is refused is asked for again at the next gesture.
  claim() {
    if (navigator.userActivation?.isActive === false) return;
    if (this.captured && !this.locked && !this.byFinger && !this.escaped) {
      this.canvas.requestPointerLock?.()?.catch(() => {});
    }
    if (this.fullscreen && !document.fullscreenElement) {
      document.documentElement.requestFullscreen().catch(() => {});
    }
  }

  get locked() {
    return document.pointerLockElement === this.canvas;
  }

  captureMouse(captured) {
    this.captured = captured;
    if (captured) {
      this.claim();
    } else {
      this.holdsLock = false;
      if (this.locked) document.exitPointerLock();
    }
  }

  // The browser keeps the Escape that frees the pointer, so the game loses the focus instead. One that
  // plays on without the focus, as it does online, gets the key after all.
  lockChanged() {
    const held = this.holdsLock;
    this.justLocked = this.locked;
    this.holdsLock = this.locked && this.captured;
    if (this.locked && !this.captured) {
      document.exitPointerLock();
    } else if (!this.locked && !held) {
      this.claim(); // the game may have asked again before our own release took effect
    } else if (!this.locked && !this.byFinger) {
      this.escaped = true;
      this.escapedAt = performance.now();
      this.page.interrupt();
      this.send('focus', document.hasFocus());
      this.page.frame();
      if (this.captured && document.hasFocus()) [true, false].forEach(down => this.send('key', 'Escape', down, 0));
    }
  }

  setFullscreen(fullscreen) {
    this.fullscreen = fullscreen && !!document.fullscreenEnabled;
    if (fullscreen) {
      this.claim();
    } else if (document.fullscreenElement) {
      document.exitFullscreen().catch(() => {});
    }
  }

  loseFocus() {
    this.send('focus', false);
    this.fingers.forEach((last, id) => this.send('finger', id, false, false, ...this.pixels(last)));
    this.fingers.clear();
  }

  async learnLayout() {
    const layout = await navigator.keyboard?.getLayoutMap().catch(() => null);
    layout?.forEach((text, code) => this.send('key_text', code, text));
  }

  key(event, down) {
    if (event.code === 'Escape' && down && performance.now() - this.escapedAt < ESCAPE_ECHO_MS) return;
    const altGraph = event.getModifierState('AltGraph');
    const control = this.control = (event.ctrlKey || event.metaKey) && !altGraph;
    const typed = down && [...event.key].length === 1;
    if (down) {
      this.byFinger = false;
      this.send('focus', true);
    }
    if (typed && !event.shiftKey && !event.altKey && !altGraph) {
      this.send('key_text', event.code, event.key);
    }
    this.send('key', event.code, down, event.shiftKey | control << 1 | (event.altKey && !altGraph) << 2);
    if (typed && !control) {
      this.send('character', event.key.codePointAt(0));
    }
    if (down && event.metaKey && !event.code.startsWith('Meta')) {
      this.send('key', event.code, false, 0); // macOS sends no release while Command is held
    }
    // Outside play the browser keeps its shortcuts, pasting among them.
    const shortcut = control || event.altKey || event.code === 'F5' || event.code === 'Insert';
    if (event.code !== 'F12' && (this.captured || !shortcut)) {
      event.preventDefault();
    }
    if (down && event.code !== 'Escape') {
      this.gesture();
    }
  }

  button(event, down) {
    if (event.button > 2) {
      event.preventDefault(); // Back and Forward
    }
    if (down) {
      this.byFinger = false;
      this.send('focus', true);
      this.gesture();
    }
    this.send('move', ...this.pixels(event));
    this.send('button', MOUSE_BUTTONS[event.button] ?? event.button, down);
  }

  move(event) {
    if (this.locked && !this.justLocked) { // the first move may hold the jump to the centre
      this.send('look', event.movementX, event.movementY);
    } else if (!this.locked && this.captured && !this.byFinger) {
      this.page.notice('Click to look around with the mouse.', 1);
    }
    this.justLocked = false;
    this.send('move', ...this.pixels(event));
  }

  wheel(event) {
    event.preventDefault();
    this.send('wheel', -event.deltaX / NOTCH[event.deltaMode], -event.deltaY / NOTCH[event.deltaMode]);
  }

  finger(event) {
    event.preventDefault(); // or the browser would click too
    const {type, pointerId} = event;
    const last = this.fingers.get(pointerId);
    if (type === 'pointerdown') {
      this.byFinger = true;
      this.send('focus', true);
      if (this.locked) return document.exitPointerLock(); // until then, fingers have no position
    } else if (!last) {
      return;
    }
    const down = type === 'pointerdown' || type === 'pointermove';
    this.send('finger', pointerId, down, type === 'pointermove', ...this.pixels(type === 'pointercancel' ? last : event));
    if (down) {
      this.fingers.set(pointerId, event);
    } else {
      this.fingers.delete(pointerId);
      this.gesture();
    }
  }

  // Fills in the buttons and then the axes. The pads are read when the first is asked for.
  readGamepad(index, values) {
    if (index === 0) {
      try {
        this.pads = navigator.getGamepads();
      } catch {
        this.pads = []; // a frame or an insecure page may be denied them
      }
    }
    const pad = this.pads[index];
    if (pad?.mapping !== 'standard') return false;
    const pressure = button => pad.buttons[button]?.value ?? 0;
    values.set([...PAD_BUTTONS.map(pressure), ...pad.axes.slice(0, 4), ...PAD_TRIGGERS.map(pressure)]);
    return true;
  }

  // A page may read the clipboard only as the user pastes, so `clipboard` is the last text it saw.
  copy(text) {
    this.clipboard = text;
    navigator.clipboard?.writeText(text).catch(() => {});
  }

  askForText(text) {
    if (!this.byFinger) return;
    setTimeout(() => { // not within the frame
      const answer = prompt('', text);
      if (answer !== null) {
        this.send('clear_text');
        [...answer].forEach(character => this.send('character', character.codePointAt(0)));
      }
    });
  }

  // All go in one folder, so that a level finds the pictures that came with it.
  async drop(files) {
    if (!this.listening) return;
    if (files.reduce((sum, file) => sum + file.size, 0) > MOST_DROPPED_MIB << 20) {
      this.page.notice(`That is not opened: it is larger than ${MOST_DROPPED_MIB} MiB.`);
      return;
    }
    const contents = await Promise.all(files.map(file => file.arrayBuffer())).catch(() => null);
    if (!contents) {
      this.page.notice('That cannot be read. Drop files, and not a folder.');
      return;
    }
    files.forEach((file, i) => {
      writeFile(this.page.program.FS, `/dropped/${file.name}`, new Uint8Array(contents[i]));
      this.send('drop', `/dropped/${file.name}`);
    });
  }
}
