// Drives the pages in headless Chromium. TACTUS_BUILDS is the folder of the builds; ./dev test --web sets that up.
const assert = require('node:assert/strict');
const {execFileSync, spawn} = require('node:child_process');
const {once} = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const {after, before, test} = require('node:test');
const zlib = require('node:zlib');
const {chromium} = require('playwright-core');

const source = path.join(__dirname, '../..');
const built = (name) => path.join(process.env.TACTUS_BUILDS, name);
const playground = built('web/bin/playground.html');
const probe = built('web/tests/bin/probe.html');
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tactus-page-'));
const native = (name, ...words) => execFileSync(built(`release/bin/${name}`), words, {encoding: 'utf8'});

let browser;
before(async () => {
  browser = await chromium.launch({
    executablePath: execFileSync('sh', ['-c', 'command -v chromium'], {encoding: 'utf8'}).trim(),
    args: ['--enable-unsafe-swiftshader', '--disable-background-networking']});
});
after(async () => {
  await browser.close();
  fs.rmSync(folder, {recursive: true});
});

// One page, served as ./dev run --web does. It waits on frames and on the probe's reports, never on time.
class Visit {
  static async open(t, file, words, {prepare, until = 'body[data-run=running]', ...device} = {}) {
    const server = spawn('python3', ['-B', path.join(source, 'scripts/serve.py'), file, ...words], {env: {PATH: process.env.PATH}});
    const context = await browser.newContext({viewport: {width: 640, height: 436}, ...device});
    t.after(async () => {
      await context.close();
      server.kill();
    });
    const visit = Object.assign(new Visit(), {page: await context.newPage(), context, complaints: []});
    visit.page.setDefaultTimeout(120000);
    visit.page.on('console', (line) => {
      if (line.text().startsWith('{')) visit.now = JSON.parse(line.text());
      else if (/GL_INVALID|WebGL: /.test(line.text())) visit.complaints.push(line.text());
    });
    await prepare?.(visit.page);
    await visit.page.goto(/http\S+/.exec(await once(server.stdout, 'data'))[0]);
    await visit.page.waitForSelector(until, {state: 'attached'});
    return visit;
  }

  static async probe(t, words = [], options = {}) {
    const visit = await Visit.open(t, probe, ['--report', ...words], options);
    await visit.frames(3);
    return visit;
  }

  frames(count) {
    return this.page.evaluate(async (left) => {
      while (left-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  async until(field, value) {
    for (let frame = 0; frame < 300 && this.now[field] !== value; ++frame) await this.frames(1);
    assert.equal(this.now[field], value, field);
  }

  async press(key) {
    await this.page.keyboard.press(key);
    await this.frames(3);
  }

  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), action()]);
    const file = path.join(fs.mkdtempSync(path.join(folder, 'download-')), download.suggestedFilename());
    await download.saveAs(file);
    return file;
  }

  async drop(name, bytes) {
    await this.page.evaluate(([name, numbers]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(numbers)], name));
      document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true}));
    }, [name, [...bytes]]);
  }

  error() { return this.page.locator('#message.error #text:visible').textContent(); }
}

test('the playground is played, paused and stepped back, and its recording replays natively', async (t) => {
  const visit = await Visit.open(t, playground, [], {viewport: {width: 960, height: 576}});
  for (const key of ['Space', 'ArrowLeft', 'w', 'Space']) await visit.press(key);
  await visit.page.mouse.click(450, 330);
  await visit.frames(25);
  await visit.press('F5');
  const stepOf = async () => {
    const save = await visit.download(() => visit.page.click('#save'));
    return {save, ...JSON.parse(native('tactus', 'info', save, '--json'))};
  };
  const paused = await stepOf();
  for (let i = 0; i < 3; ++i) await visit.press('F9');
  const earlier = await stepOf();
  assert.equal(earlier.step, paused.step - 3);

  const recording = await visit.download(() => visit.page.click('#recording'));
  const facts = JSON.parse(native('tactus', 'info', recording, '--json'));
  assert.equal(facts.steps, paused.step);
  assert.ok(facts.inputs >= 10, `only ${facts.inputs} inputs`);
  // A hash that differs ends the replay with status 3, which throws.
  const hashAfter = (...words) => JSON.parse(native('playground', '--headless', '--stats', '-', ...words)).state_hash;
  assert.equal(hashAfter('--replay', recording), hashAfter('--load', paused.save, '--steps', '0'));
  assert.equal(hashAfter('--replay', recording, '--steps', `${earlier.step}`), hashAfter('--load', earlier.save, '--steps', '0'));
  assert.deepEqual(visit.complaints, []);
});

test('derby is played from its menu, is heard, and replays natively', async (t) => {
  // An analyser listens to all that reaches the speakers.
  const prepare = (page) => page.addInitScript(() => {
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function(to, ...rest) {
      if (to instanceof AudioDestinationNode) connect.call(this, window.ear ??= this.context.createAnalyser());
      return connect.call(this, to, ...rest);
    };
  });
  const visit = await Visit.open(t, built('web/bin/derby.html'), ['--record', 'run.tactus', '--quality', 'low'], {prepare});
  await visit.frames(3);
  await visit.press('Enter');
  await visit.page.keyboard.down('w');
  await visit.page.waitForFunction(() => {
    const wave = new Float32Array(2048);
    window.ear?.getFloatTimeDomainData(wave);
    return Math.max(...wave) > 0.02;
  });
  await visit.frames(10);
  const recording = await visit.download(() => visit.page.click('#recording'));
  assert.equal(JSON.parse(native('derby', '--headless', '--replay', recording, '--dump', '-')).app.cars[0].taken, true);
  assert.deepEqual(visit.complaints, []);
});

test('a native recording plays from the address, and files of the run download at its end', async (t) => {
  const recording = path.join(folder, 'native #1 ü.tactus');
  const flags = ['--steps', '90', '--stats'];
  const stats = native('playground', '--headless', '--input', path.join(source, 'demos/playground/volley.txt'), '--record', recording, ...flags, '-');
  let download;
  await Visit.open(t, playground, ['--replay', recording, ...flags, 's.json'], {
    prepare: (page) => void (download = page.waitForEvent('download')), until: 'body[data-run=ended]'});
  assert.equal(JSON.parse(fs.readFileSync(await (await download).path())).state_hash, JSON.parse(stats).state_hash);
});

test('dropped saves and recordings play, and a bad file leaves the run going', async (t) => {
  const visit = await Visit.probe(t, ['--debug-tools', '--record', 'first.tactus']);
  await visit.press('Space');
  await visit.until('presses', 1);
  const save = await visit.download(() => visit.press('F6'));
  await visit.press('Space');
  await visit.until('presses', 2);
  const recording = await visit.download(() => visit.press('F8'));

  await visit.drop('<b>notes.txt', Buffer.from('hello'));
  assert.match(await visit.error(), /^<b>notes.txt: this is neither a recording nor a save/);
  await visit.drop('cut.save', fs.readFileSync(save).subarray(0, 200));
  await visit.page.waitForFunction(() => /^cut.save: /.test(document.getElementById('text').textContent));
  await visit.press('Space');
  await visit.until('presses', 3);

  assert.match(await visit.download(() => visit.drop('game.save', fs.readFileSync(save))), /first.tactus$/);
  await visit.until('presses', 1);
  const afterSave = await visit.download(() => visit.drop('запись.tactus', fs.readFileSync(recording)));
  assert.ok(JSON.parse(native('tactus', 'info', afterSave, '--json')).first_step > 0);
  await visit.until('paused', true);
  assert.equal(visit.now.presses, 2);
  assert.equal(visit.now.step, JSON.parse(native('tactus', 'info', recording, '--json')).steps);
});

test('the mouse, the wheel, typing and gamepads arrive', async (t) => {
  const prepare = (page) => page.addInitScript(() => navigator.getGamepads = () => [null, window.pad]);
  const visit = await Visit.probe(t, ['--panel'], {prepare});
  const mouse = visit.page.mouse;
  await mouse.move(300, 236);
  await mouse.down();
  await visit.frames(2);
  await mouse.move(340, 236);
  await visit.until('dragged', 40);
  await mouse.up();
  await mouse.wheel(0, -200);
  await visit.until('wheel', 2);
  assert.deepEqual([visit.now.clicks, visit.now.unclicks, visit.now.cursor_x], [1, 1, 340]);

  await visit.page.evaluate(() => window.pad = {axes: [-1, 0, 0, 0], buttons: [{pressed: true, value: 1}]});
  await visit.until('stick', -1);
  await visit.page.evaluate(() => window.pad = null);
  await visit.until('stick', 0);
  assert.equal(visit.now.pad_presses, 1);

  await mouse.click(50, 56);
  await visit.until('typing', true);
  await visit.page.keyboard.type('a B');
  await visit.until('text', 'a B');
  assert.deepEqual([visit.now.presses, visit.now.clicks], [0, 1]);
});

test('a finger is the left button, on a dense screen that is resized', async (t) => {
  const visit = await Visit.probe(t, [], {hasTouch: true, deviceScaleFactor: 2, viewport: {width: 320, height: 276}});
  const pixels = () => visit.page.evaluate(() => [canvas.width, canvas.height]);
  assert.deepEqual([visit.now.width, await pixels()], [320, [640, 480]]);
  await visit.page.touchscreen.tap(100, 150);
  await visit.until('unclicks', 1);
  assert.deepEqual([visit.now.clicks, visit.now.cursor_x], [1, 100]);
  await visit.page.setViewportSize({width: 200, height: 236});
  await visit.until('width', 200);
  assert.deepEqual(await pixels(), [400, 400]);
});

test('a captured cursor locks the pointer at the first click', async (t) => {
  const visit = await Visit.probe(t, ['--hold-cursor']);
  await visit.page.mouse.click(300, 200);
  await visit.page.waitForFunction(() => document.pointerLockElement === canvas);
  await visit.page.evaluate(() => {
    for (const movementX of [0, 25]) {
      canvas.dispatchEvent(new PointerEvent('pointermove', {isPrimary: true, buttons: 1, movementX}));
    }
  });
  await visit.until('dragged', 25);
});

test('the app sets the title, the size, the cursor and fullscreen', async (t) => {
  const visit = await Visit.probe(t, ['--window-keys']);
  await visit.page.mouse.move(200, 200);
  for (const key of ['t', 'r', 'h']) await visit.press(key);
  assert.equal(await visit.page.title(), 'a "ball" %s %n ##1 Шар 球');
  assert.equal(visit.now.width, 400);
  assert.equal(await visit.page.evaluate(() => canvas.style.cursor), 'none');
  await visit.press('f');
  await visit.page.waitForFunction(() => document.fullscreenElement);
  await visit.page.evaluate(() => document.exitFullscreen());
  await visit.until('fullscreen', false);
});

test('a hidden tab counts as paused, and lets go of keys', async (t) => {
  const visit = await Visit.probe(t);
  const setHidden = (hidden) => visit.page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', {value, configurable: true});
    document.dispatchEvent(new Event('visibilitychange'));
    return performance.now() / 1000;
  }, hidden);
  await visit.page.keyboard.down('Space');
  await visit.until('presses', 1);
  const hiddenAt = await setHidden(true);
  await visit.frames(2);
  const before = visit.now;
  await visit.frames(30);
  assert.equal(visit.now.frame, before.frame);
  const away = await setHidden(false) - hiddenAt;
  await visit.until('releases', 1);
  assert.ok(visit.now.paused_seconds - before.paused_seconds >= away - 0.002);
});

for (const quality of ['low', 'high']) {
  test(`at ${quality} quality a page looks as the desktop does`, async (t) => {
    const model = path.join(source, 'demos/scenes/fairground.gltf');
    const flags = ['run', model, '--size', '480x270', '--quality', quality, '--paused', '--frames', '2', '--screenshot'];
    native('tactus', ...flags, path.join(folder, 'native.png'), '--headless');
    let download;
    const visit = await Visit.open(t, built('web/bin/tactus.html'), [...flags, 'page.png'], {
      prepare: (page) => void (download = page.waitForEvent('download')), until: 'body[data-run=ended]'});
    const files = [path.join(folder, 'native.png'), await (await download).path()];
    const difference = await visit.page.evaluate(async (pictures) => {
      const [a, b] = await Promise.all(pictures.map(async (numbers) => {
        const context = new OffscreenCanvas(480, 270).getContext('2d');
        context.drawImage(await createImageBitmap(new Blob([new Uint8Array(numbers)])), 0, 0);
        return context.getImageData(0, 0, 480, 270).data;
      }));
      return a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / (480 * 270 * 3);
    }, files.map((file) => [...fs.readFileSync(file)]));
    t.diagnostic(`channels differ by ${difference.toFixed(2)} of 255 on average`);
    assert.ok(difference < 1.5, `${difference}`);
    assert.deepEqual(visit.complaints, []);
  });
}

test('packaged assets load behind a bar, and a missing one is named', async (t) => {
  let release;
  const held = new Promise((resolve) => release = resolve);
  const prepare = (page) => page.route('**/probe.data', (route) => held.then(() => route.continue()));
  const visit = await Visit.open(t, probe, ['--report', '--asset', 'everything.glb'], {prepare, until: '#progress[value]'});
  assert.ok(await visit.page.isVisible('#progress'));
  release();
  await visit.page.waitForSelector('#loading', {state: 'hidden'});
  await visit.frames(3);
  assert.ok(visit.now.nodes > 4);
  assert.deepEqual(visit.complaints, []);

  const missing = await Visit.open(t, probe, ['--asset', 'fox.glb'], {until: '#message.error'});
  assert.match(await missing.error(), /assets\/fox.glb: .*there is no such file/);
});

test('what goes wrong is said on the page', async (t) => {
  const without = (name) => (page) => page.route(`**/${name}`, (route) => route.fulfill({status: 404}));
  const noWebGl = (page) => page.addInitScript(() => HTMLCanvasElement.prototype.getContext = () => null);
  for (const [words, prepare, message] of [
    [[], noWebGl, /needs WebGL 2/],
    [[], without('probe.wasm'), /probe.wasm could not be loaded: .*404/],
    [[], without('probe.js'), /probe.js could not be loaded/],
    [[], without('probe.data'), /probe.data/],
    [['--fail-in', 'step'], undefined, /step 5.*the probe gave up/],
    [['--seed', '<i>'], undefined, /--seed takes a whole number.*"<i>"/],
    [['--host', '7777'], undefined, /has no ENet/],
  ]) {
    const visit = await Visit.open(t, probe, words, {prepare, until: '#message.error'});
    assert.match(await visit.error(), message);
    await visit.context.close();
  }
});

test('a lost context is said, and the recording is handed over', async (t) => {
  const visit = await Visit.probe(t, ['--record', 'run.tactus']);
  const lose = () => visit.page.evaluate(() => canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext());
  const recording = await visit.download(lose);
  assert.match(await visit.error(), /lost the WebGL context/);
  assert.equal(JSON.parse(native('tactus', 'info', recording, '--json')).complete, true);
});

test('a crash is said, and what was recorded is handed over', async (t) => {
  let download;
  const visit = await Visit.open(t, probe, ['--record', 'run.tactus', '--fail-in', 'abort'], {
    prepare: (page) => void (download = page.waitForEvent('download')), until: '#message.error'});
  assert.match(await visit.error(), /The program has stopped/);
  assert.ok(JSON.parse(native('tactus', 'info', await (await download).path(), '--json')).steps >= 20);
});

test('a program that owns its loop gets input', async (t) => {
  const visit = await Visit.open(t, built('web/tests/bin/own_loop.html'), []);
  await visit.press('Space');
  assert.equal(await visit.page.title(), 'heard');
  assert.equal(await visit.page.isVisible('#loading'), false);
});

test('a model that is named in the address comes with its buffers', async (t) => {
  fs.writeFileSync(path.join(folder, 'three corners.bin'), Buffer.from(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]).buffer));
  fs.writeFileSync(path.join(folder, 'model.gltf'), JSON.stringify({
    asset: {version: '2.0'}, scenes: [{nodes: [0]}], nodes: [{mesh: 0}], meshes: [{primitives: [{attributes: {POSITION: 0}}]}],
    accessors: [{bufferView: 0, componentType: 5126, count: 3, type: 'VEC3'}], bufferViews: [{buffer: 0, byteLength: 36}],
    buffers: [{uri: 'three%20corners.bin', byteLength: 36}]}));
  const visit = await Visit.open(t, built('web/bin/tactus.html'), ['run', path.join(folder, 'model.gltf')], {
    until: 'body[data-run=running], #message.error'});
  assert.equal(await visit.page.isVisible('#message'), false);
});

test("the playground's page is under 1.5 MB gzipped", (t) => {
  const sizes = ['html', 'js', 'wasm'].map((end) => zlib.gzipSync(fs.readFileSync(playground.replace(/html$/, end))).length);
  const total = sizes.reduce((a, b) => a + b);
  t.diagnostic(`${total} bytes`);
  assert.ok(total < 1500000, `${total} bytes`);
});
