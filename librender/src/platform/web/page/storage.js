// Mirrors the program's home folder in IndexedDB. What a frame changed goes in one transaction, so
// a save that spans several files is stored whole or not at all.
//
// One tab has the files at a time: the last to open them. Each takes the next number in "turns". A
// tab's writes first add, and then remove, the number after its own, which aborts them once another
// tab has taken it. That needs no answer from the database, so it works in a tab that is closing.

const HOME = '/home/web_user';

function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });
}

class HomeFolder {
  // `on` has superseded() and failed(error).
  constructor(fs, on) {
    this.fs = fs;
    this.on = on;
    this.changed = false;
    this.stored = new Map(); // from a file's path to its version
  }

  async open(name) {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => ['files', 'turns'].forEach(store => opening.result.createObjectStore(store));
    const database = await settled(opening);
    const transaction = database.transaction(['files', 'turns'], 'readwrite');
    const files = transaction.objectStore('files');
    const turns = transaction.objectStore('turns');
    const [paths, contents, turn] = [files.getAllKeys(), files.getAll(), turns.count()];
    turn.onsuccess = () => turns.add(true, turn.result);
    await settled(transaction);
    paths.result.forEach((path, i) => writeFile(this.fs, HOME + path, contents.result[i]));
    this.stored = this.versions();
    this.database = database;
    this.nextTurn = turn.result + 1;
    this.channel = new BroadcastChannel(name);
    this.channel.onmessage = ({data}) => data >= this.nextTurn && this.on.superseded();
    this.channel.postMessage(turn.result);
  }

  versions(folder = '', found = new Map()) {
    for (const name of this.fs.readdir(HOME + folder).filter(name => name !== '.' && name !== '..')) {
      const path = `${folder}/${name}`;
      const {mode, ino, size, mtime} = this.fs.stat(HOME + path);
      if (this.fs.isDir(mode)) {
        this.versions(path, found);
      } else {
        found.set(path, `${ino} ${size} ${+mtime}`);
      }
    }
    return found;
  }

  flush() {
    if (!this.changed || !this.database) return;
    this.changed = false;
    const before = this.stored;
    const now = this.stored = this.versions();
    const paths = [...new Set([...before.keys(), ...now.keys()])].filter(path => before.get(path) !== now.get(path));
    this.write(paths, now).catch(error => {
      paths.forEach(path => this.stored.set(path, 'unknown')); // so the next flush has them too
      if (error?.name === 'ConstraintError') {
        this.on.superseded();
      } else {
        this.on.failed(error);
      }
    });
  }

  async write(paths, present) {
    const transaction = this.database.transaction(['files', 'turns'], 'readwrite');
    const files = transaction.objectStore('files');
    const turns = transaction.objectStore('turns');
    turns.add(true, this.nextTurn);
    turns.delete(this.nextTurn);
    for (const path of paths) {
      if (present.has(path)) {
        files.put(this.fs.readFile(HOME + path), path);
      } else {
        files.delete(path);
      }
    }
    transaction.commit();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }
}

// Creates the folders above it.
function writeFile(fs, path, bytes) {
  fs.mkdirTree(path.slice(0, path.lastIndexOf('/')));
  fs.writeFile(path, bytes, {canOwn: true});
}
