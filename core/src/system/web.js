// What a program needs of JavaScript, with or without a page. Emscripten links it as a library.
addToLibrary({
  tactus_hand_to_user__deps: ['$FS', '$UTF8ToString'],
  tactus_hand_to_user: (path) => {
    const name = UTF8ToString(path);
    Module['download']?.(name.split('/').pop(), FS.readFile(name));
    // Under node, a file that lies directly in the root is in none of the mounted folders.
    if (ENVIRONMENT_IS_NODE && name.lastIndexOf('/') === 0) fs.writeFileSync(name, FS.readFile(name));
  },

  // There are no locks, so only this program's own files are seen.
  tactus_has_other_writer__deps: ['$FS'],
  tactus_has_other_writer: (descriptor) =>
    FS.streams.some((other) => other?.isWrite && other.fd !== descriptor && other.node === FS.getStream(descriptor).node),

  $visibility__postset: 'globalThis.document?.addEventListener("visibilitychange", () => ++visibility.changes);',
  $visibility: {changes: 0},
  tactus_times_hidden__deps: ['$visibility'],
  tactus_times_hidden: () => visibility.changes,

  // Under node, each of the system's top folders appears under its own name, so that paths mean what they do outside.
  $seeSystemsFiles__deps: ['$FS', '$NODEFS', '$ENV'],
  $seeSystemsFiles__postset: `if (ENVIRONMENT_IS_NODE) {
    addOnPreRun(seeSystemsFiles);
    process.exitCode = 1;  // Until the program has given its own.
  }`,
  $seeSystemsFiles: () => {
    const tops = fs.readdirSync('/').filter((name) => !['dev', 'proc', 'program'].includes(name));
    for (const folder of [...tops, 'dev/shm'].map((name) => '/' + name)) {
      if (!fs.statSync(folder, {throwIfNoEntry: false})?.isDirectory()) continue;
      FS.mkdirTree(folder);
      FS.mount(NODEFS, {root: fs.realpathSync(folder)}, folder);
    }
    const isMounted = /^\/(?!(dev|proc|program)(\/|$))./.test(process.cwd());
    if (!isMounted) {
      FS.mkdir('/here');
      FS.mount(NODEFS, {root: process.cwd()}, '/here');
    }
    FS.chdir(isMounted ? process.cwd() : '/here');
    Object.assign(ENV, process.env);
  },
});
extraLibraryFuncs.push('$seeSystemsFiles', '$addOnPreRun');
