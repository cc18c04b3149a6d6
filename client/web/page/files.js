/** Offers a file to be saved. @param {string} name @param {Uint8Array} bytes */
export function save(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  Object.assign(document.createElement('a'), {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {File} file @param {number} limit */
export async function read(file, limit) {
  if (file.size > limit) throw new Error(`${file.name} is larger than the limit of ${limit} bytes.`);
  return new Uint8Array(await file.arrayBuffer());
}

/** Asks the player for a file. The result gets its `bytes` or an `error` later. @param {number} limit */
export function pick(limit) {
  /** @type {{bytes?: Uint8Array, error?: string, picker: HTMLInputElement}} */
  const result = {picker: Object.assign(document.createElement('input'), {type: 'file'})};
  result.picker.onchange = () => {
    const file = result.picker.files?.[0];
    if (file) read(file, limit).then(bytes => { result.bytes = bytes; }, error => { result.error = error.message; });
  };
  result.picker.click();
  return result;
}

/** @param {(file: File) => void} take */
export function onDrop(take) {
  addEventListener('dragover', event => event.preventDefault());
  addEventListener('drop', event => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) take(file);
  });
}
