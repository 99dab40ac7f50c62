// The page's side of hosts/page/page_calls.h, which describes each function. Emscripten links it as a library.
addToLibrary({
  // KeyboardEvent.code to tactus::Key. Both name a key by its place.
  $pageKeys: () => {
    const keys = {Space: 32, Quote: 39, Semicolon: 59, Equal: 61, Backquote: 96, ContextMenu: 348};
    const inRow = (first, names) => names.split(' ').forEach((name, i) => keys[name] = first + i);
    inRow(44, 'Comma Minus Period Slash');
    inRow(91, 'BracketLeft Backslash BracketRight');
    inRow(256, 'Escape Enter Tab Backspace Insert Delete ArrowRight ArrowLeft ArrowDown ArrowUp PageUp PageDown Home End');
    inRow(280, 'CapsLock ScrollLock NumLock PrintScreen Pause');
    inRow(330, 'NumpadDecimal NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter NumpadEqual');
    inRow(340, 'ShiftLeft ControlLeft AltLeft MetaLeft ShiftRight ControlRight AltRight MetaRight');
    for (let i = 0; i < 26; ++i) keys['Key' + String.fromCharCode(65 + i)] = 65 + i;
    for (let i = 0; i < 12; ++i) keys['F' + (i + 1)] = 290 + i;
    for (let i = 0; i < 10; ++i) Object.assign(keys, {['Digit' + i]: 48 + i, ['Numpad' + i]: 320 + i});
    return keys;
  },

  $Page__deps: ['$pageKeys', '$FS'],
  $Page: {
    kinds: {down: 0, up: 1, cursor: 2, motion: 3, wheel: 4, focusLost: 6, letter: -1},
    events: [],
    requests: [],
    canvas: null,
    lost: false,
    focused: true,
    running: false,
    ownLoop: true,
    captured: false,
    functionKeys: false,
    fullscreenWanted: false,
    buttons: 0,
    fingers: null,

    push(kind, code = 32, x = 0, y = 0) {
      if (Page.running) Page.events.push([Page.kinds[kind], code, x, y]);
    },

    // A browser grants these only while it handles a click or a key.
    askAgain() {
      const ignore = (promise) => promise?.catch(() => {});
      if (Page.captured && !document.pointerLockElement) ignore(Page.canvas.requestPointerLock?.());
      if (Page.fullscreenWanted && !document.fullscreenElement) ignore(Page.canvas.parentElement.requestFullscreen?.());
    },

    loseFocus() {
      Page.focused = false;
      Page.buttons = 0;
      Page.push('focusLost');
    },

    listenToKeys() {
      const keys = pageKeys();
      addEventListener('keydown', (event) => {
        if (event.target instanceof HTMLButtonElement || !Page.running) return;
        const shortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState('AltGraph');
        const browsers = shortcut || event.code === 'F11' || (/^F\d/.test(event.code) && !Page.functionKeys);
        if (!browsers) event.preventDefault();
        if (event.code in keys) Page.push('down', keys[event.code]);
        if (!shortcut && [...event.key].length === 1) Page.push('letter', event.key.codePointAt(0));
        if (event.code !== 'Escape') Page.askAgain();
      });
      addEventListener('keyup', (event) => {
        // On a Mac, no other key is said to come up while Cmd is down.
        const lifted = event.key === 'Meta' ? Object.keys(keys).filter((code) => !/^(Shift|Control|Alt)/.test(code)) : [event.code];
        for (const code of lifted) code in keys && Page.push('up', keys[code]);
      });
      // The browser keeps to itself the Escape that ends a pointer lock, with which a game would open its menu.
      document.addEventListener('pointerlockchange', () => {
        if (document.pointerLockElement || !Page.captured || !document.hasFocus()) return;
        for (const kind of ['down', 'up']) Page.push(kind, keys.Escape);
      });
      addEventListener('blur', Page.loseFocus);
      addEventListener('focus', () => Page.focused = true);
      document.addEventListener('visibilitychange', () => document.hidden ? Page.loseFocus() : Page.focused = true);
    },

    // A finger is the left button, and two that pinch are the wheel.
    point(event) {
      const before = Page.fingers.get(event.pointerId);
      const spread = () => {
        const [a, b] = [...Page.fingers.values()];
        return Math.max(Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY), 1);
      };
      if (event.pointerType === 'touch') {
        const was = before && Page.fingers.size === 2 ? spread() : 0;
        event.buttons ? Page.fingers.set(event.pointerId, event) : Page.fingers.delete(event.pointerId);
        if (was && Page.fingers.size === 2) return Page.push('wheel', 32, 0, 8 * Math.log(spread() / was));
      }
      if (!event.isPrimary) return;
      const box = Page.canvas.getBoundingClientRect();
      if (document.pointerLockElement === Page.canvas) {
        Page.push('motion', 32, event.movementX, event.movementY);
      } else if (Page.captured) {
        if (before) Page.push('motion', 32, event.clientX - before.clientX, event.clientY - before.clientY);
      } else if (event.type !== 'pointercancel') {
        Page.push('cursor', 32, event.clientX - box.left, event.clientY - box.top);
      }
      // A second button comes as a move. The bits are in the order of Key::mouse_left and those after it.
      for (let bit = 0; bit < 5; ++bit) {
        if ((event.buttons ^ Page.buttons) >> bit & 1) Page.push(event.buttons >> bit & 1 ? 'down' : 'up', 400 + bit);
      }
      Page.buttons = event.buttons;
    },

    listenToPointer() {
      const canvas = Page.canvas;
      Page.fingers = new Map();
      for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel']) canvas.addEventListener(type, Page.point);
      canvas.addEventListener('pointerdown', (event) => {
        Page.focused = true;
        if (!document.pointerLockElement && event.isTrusted) canvas.setPointerCapture(event.pointerId);
      });
      canvas.addEventListener('click', Page.askAgain);
      canvas.addEventListener('contextmenu', (event) => event.preventDefault());
      // The side buttons would leave the page.
      canvas.addEventListener('mouseup', (event) => event.button > 2 && event.preventDefault());
      canvas.addEventListener('wheel', (event) => {
        event.preventDefault();
        const notch = [100, 3, 1][event.deltaMode];
        Page.push('wheel', 32, -event.deltaX / notch, -event.deltaY / notch);
      }, {passive: false});
    },

    listenToPage() {
      Page.canvas.addEventListener('webglcontextlost', () => Page.lost = true);
      document.addEventListener('fullscreenchange', () => Page.fullscreenWanted = !!document.fullscreenElement);
      const onClick = (id, action) => document.getElementById(id)?.addEventListener('click', () => {
        action();
        Page.canvas.focus();
      });
      onClick('recording', () => Page.requests.push([2, '']));
      onClick('save', () => Page.requests.push([3, '']));
      onClick('fullscreen', () => _tactus_page_set_fullscreen(true));
      let drops = 0;
      Module['open'] = (name, bytes) => {
        const folder = `/dropped/${++drops}`;
        FS.mkdirTree(folder);
        FS.writeFile(`${folder}/${name}`, bytes);
        Page.requests.push([1, `${folder}/${name}`]);
      };
    },
  },

  tactus_page_open__deps: ['$Page', '$GL', 'tactus_page_set_fullscreen'],
  tactus_page_open: () => {
    if (!Module['canvas']) return 1;
    if (!Page.canvas) {
      Page.canvas = Module['canvas'];
      Page.listenToKeys();
      Page.listenToPointer();
      Page.listenToPage();
      GL.makeContextCurrent(GL.createContext(Page.canvas, {
        majorVersion: 2, enableExtensionsByDefault: true, alpha: false, depth: false, stencil: false, antialias: false,
        powerPreference: 'high-performance'}));
      GLctx?.getExtension('WEBGL_debug_renderer_info');
    }
    return GLctx ? 0 : 2;
  },

  tactus_page_animate__deps: ['$runtimeKeepalivePush', 'tactus_page_offer'],
  tactus_page_animate: (frame) => {
    runtimeKeepalivePush();
    Page.ownLoop = false;
    const tick = () => {
      try {
        if (!document.hidden) {{{ makeDynCall('v', 'frame') }}}();
        requestAnimationFrame(tick);
      } catch (cause) {
        // A trap, an abort or an exit: none of the program runs again, but a recording is good as far as it goes.
        for (const file of FS.streams) {
          if (file?.isWrite && FS.isFile(file.node.mode)) Module['download']?.(file.node.name, FS.readFile(file.path));
        }
        if (!ABORT) Module['onAbort']?.(cause.message);
        _tactus_page_offer(false, false, false);
      }
    };
    requestAnimationFrame(tick);
  },

  tactus_page_take_event: (event) => {
    const next = Page.events.shift();
    if (!next) return false;
    HEAP32.set(next.slice(0, 2), event / 4);
    HEAPF32.set(next.slice(2), event / 4 + 2);
    return true;
  },

  tactus_page_read_status: (status) => {
    const canvas = Page.canvas;
    const box = canvas.getBoundingClientRect();
    const density = Math.min(Math.max(devicePixelRatio, 0.25), 16);
    const [width, height] = [box.width, box.height].map((points) => Math.round(points * density));
    // Setting either clears the picture.
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
    HEAP32.set([width, height, 0, Page.fullscreenWanted, Page.lost || GLctx.isContextLost()], status / 4);
    HEAPF32[status / 4 + 2] = density;
  },

  // A browser keeps a pad's place while it is plugged in, and puts the pads that it knows in its standard layout.
  tactus_page_read_gamepad: (index, gamepad) => {
    let pad;
    try {
      pad = Page.focused && navigator.getGamepads?.()[index];
    } catch {
      // A frame's permissions may forbid it.
    }
    if (!pad) return;
    const buttons = [0, 1, 2, 3, 4, 5, 8, 9, 16, 10, 11, 12, 15, 13, 14].map((i) => pad.buttons[i]?.pressed ? 1 : 0);
    const sticks = [0, 1, 2, 3].map((i) => pad.axes[i] || 0);
    HEAPF32.set([...buttons, ...sticks, pad.buttons[6]?.value || 0, pad.buttons[7]?.value || 0], gamepad / 4);
  },

  tactus_page_take_request__deps: ['$stringToUTF8'],
  tactus_page_take_request: (path, room) => {
    const [request, name] = Page.requests.shift() ?? [0, ''];
    stringToUTF8(name, path, room);
    return request;
  },

  tactus_page_set_title__deps: ['$UTF8ToString'],
  tactus_page_set_title: (title) => {
    document.title = UTF8ToString(title);
    document.getElementById('title')?.replaceChildren(document.title);
  },

  tactus_page_set_size: (width, height) => Object.assign(Page.canvas.style, {width: `${width}px`, height: `${height}px`}),

  tactus_page_set_fullscreen: (on) => {
    Page.fullscreenWanted = !!on;
    if (on) Page.askAgain();
    else if (document.fullscreenElement) document.exitFullscreen();
  },

  tactus_page_set_input: (cursor, functionKeys) => {
    if (Page.ownLoop) Module['offer']?.({running: Page.running = true});
    Page.functionKeys = !!functionKeys;
    Page.canvas.style.cursor = cursor === 1 ? 'none' : '';
    if (Page.captured === (cursor === 2)) return;
    Page.captured = cursor === 2;
    if (Page.captured) navigator.userActivation?.isActive && Page.askAgain();
    else document.exitPointerLock?.();
  },

  tactus_page_offer: (recording, save, running) => {
    if (Page.running && !running) _tactus_page_set_input(0, false);
    Page.running = !!running;
    Module['offer']?.({recording: !!recording, save: !!save, running: !!running});
  },
  tactus_page_offer__deps: ['tactus_page_set_input'],
});
