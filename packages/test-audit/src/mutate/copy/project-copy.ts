import fs from 'node:fs';
import path from 'node:path';
import { foldersAbove, isWithin } from './root.js';

const PACKAGES = 'node_modules';
/** History and caches. A cache is not linked either, so that a tool writes its own in the copy. */
const LEFT_OUT = /^\.(git|hg|svn|isl|turbo|nx|cache|vite|vite-temp|vitest|stryker-tmp)$/;
/** The build folders of other languages, and Python's environments, mark themselves. */
const FOREIGN_MARKS = ['CACHEDIR.TAG', 'pyvenv.cfg'];
/** These hold packages one level further down. */
const GROUP = /^(@|\.bin$)/;

function stampOf(location: string): string | undefined {
  const stats = fs.lstatSync(location, { throwIfNoEntry: false });
  return stats && (stats.isDirectory() ? 'folder' : `${stats.ino} ${stats.size} ${stats.ctimeMs}`);
}

function targetOf(link: string): string {
  return fs.existsSync(link) ? fs.realpathSync.native(link) : path.resolve(path.dirname(link), fs.readlinkSync(link));
}

/**
 * A copy of the folder `root`, under its full path within `base`. Installed packages are linked. A link to the
 * project's own files, as a workspace has in node_modules, leads to their copy and never back to the original.
 */
export class ProjectCopy {
  /** By original path, a folder before what it holds. */
  private readonly stamps = new Map<string, string | undefined>();
  /** What `write` replaced. The original may have been edited since it was copied. */
  private readonly replaced = new Map<string, Buffer>();

  /** `scratch` holds `base`, and may itself lie within `root`. */
  constructor(
    private readonly root: string,
    private readonly base: string,
    private readonly scratch: string,
  ) {
    fs.mkdirSync(path.dirname(this.pathOf(root)), { recursive: true });
    this.add(root);
    // Node looks for packages in every folder above.
    for (const folder of foldersAbove(root))
      if (fs.existsSync(path.join(folder, PACKAGES))) this.add(path.join(folder, PACKAGES));
  }

  pathOf(original: string): string {
    return path.join(
      this.base,
      original.replace(':', (colon, at: number) => (at === 1 ? '' : colon)),
    );
  }

  /** Whether this file was copied, and not linked or left out. */
  owns(original: string): boolean {
    return this.stamps.has(original) && fs.lstatSync(this.pathOf(original)).isFile();
  }

  /** Takes the folder of the copy out of a message. */
  withoutBase(text: string): string {
    return text.replaceAll(this.base, '');
  }

  write(original: string, text: string): void {
    this.replaced.set(original, fs.readFileSync(this.pathOf(original)));
    this.overwrite(original, text);
  }

  /** Undoes `write`, and whatever the tests did to the files, so that one mutant cannot fail the run of the next. */
  restore(): void {
    for (const [original, stamp] of this.stamps) {
      const location = this.pathOf(original);
      if (stampOf(location) !== stamp) {
        fs.rmSync(location, { recursive: true, force: true });
        this.add(original);
      } else if (stamp === 'folder') {
        const added = fs.readdirSync(location).filter((name) => !this.stamps.has(path.join(original, name)));
        for (const name of added) fs.rmSync(path.join(location, name), { recursive: true, force: true });
      }
    }
    for (const [original, bytes] of this.replaced) if (this.owns(original)) this.overwrite(original, bytes);
    this.replaced.clear();
  }

  /** A new file takes the place of the old one, so that nothing is written through a link of any kind. */
  private overwrite(original: string, content: string | Buffer): void {
    const file = this.pathOf(original);
    if (fs.realpathSync.native(file) !== file) throw new Error(`${original} is not in the copy`);
    const { mode } = fs.statSync(file);
    fs.rmSync(file);
    fs.writeFileSync(file, content, { flag: 'wx', mode });
    this.stamps.set(original, stampOf(file));
  }

  private add(original: string): void {
    const location = this.pathOf(original);
    try {
      this.create(original, location);
    } catch (thrown) {
      // What cannot be read here, or has just gone, the tests could not read in the original either.
      if (!['EACCES', 'ENOENT'].includes((thrown as NodeJS.ErrnoException).code ?? '')) throw thrown;
    }
    const stamp = stampOf(location);
    if (stamp) this.stamps.set(original, stamp);
    else this.stamps.delete(original);
  }

  private create(original: string, location: string): void {
    const [name, parent] = [path.basename(original), path.dirname(original)];
    const inPackages = path.basename(parent) === PACKAGES;
    const inGroup = GROUP.test(path.basename(parent)) && path.basename(path.dirname(parent)) === PACKAGES;
    const isEntered = original === this.root || name === PACKAGES || (inPackages && GROUP.test(name));
    const stats = isEntered ? fs.statSync(original) : fs.lstatSync(original);
    if (stats.isDirectory() && (isEntered || !(inPackages || inGroup))) this.createFolder(original, location);
    else if (stats.isSymbolicLink()) this.link(targetOf(original), location);
    else if (inPackages || inGroup) this.link(original, location);
    else if (stats.isFile())
      fs.copyFileSync(original, location, fs.constants.COPYFILE_FICLONE | fs.constants.COPYFILE_EXCL);
  }

  private createFolder(original: string, location: string): void {
    const names = fs.readdirSync(original);
    if (original === this.scratch || (original !== this.root && FOREIGN_MARKS.some((mark) => names.includes(mark))))
      return;
    fs.mkdirSync(location);
    this.stamps.set(original, 'folder');
    for (const name of names) if (!LEFT_OUT.test(name)) this.add(path.join(original, name));
  }

  private link(target: string, location: string): void {
    const isOwn = isWithin(this.root, target) && !path.relative(this.root, target).split(path.sep).includes(PACKAGES);
    const isFolder = fs.statSync(target, { throwIfNoEntry: false })?.isDirectory();
    fs.symlinkSync(isOwn ? this.pathOf(target) : target, location, isFolder ? 'junction' : 'file');
  }
}
