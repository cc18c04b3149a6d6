/** A clear border keeps filtering from reading a neighbour in the texture. */
const margin = 1;

const pen = /** @type {CanvasRenderingContext2D} */ (
  document.createElement('canvas').getContext('2d', {willReadFrequently: true}));

/** Draws text with one of the game's typefaces, and with the system's where that lacks a character. */
class Typeface {
  #family = `gridfire${document.fonts.size}`;

  /** @param {Uint8Array} file */
  constructor(file) {
    document.fonts.add(new FontFace(this.#family, file.slice()));
  }

  /** @param {string} text @param {number} size */
  #metricsOf(text, size) {
    pen.font = `${size}px ${this.#family}, system-ui, sans-serif`;
    return pen.measureText(text);
  }

  /** @param {string} text @param {number} size */
  measure(text, size) {
    return this.#metricsOf(text, size).width;
  }

  /**
   * Draws `text` in white, thickened by `outline`. `left` and `top` lead from the pen to the picture's corner.
   * @param {string} text @param {number} size @param {number} outline @param {number} widest
   */
  rasterise(text, size, outline, widest) {
    const metrics = this.#metricsOf(text, size);
    /** @param {number} reach */
    const padded = reach => Math.ceil(reach + outline) + margin;
    const left = padded(metrics.actualBoundingBoxLeft);
    const top = padded(Math.min(metrics.actualBoundingBoxAscent, 2 * size));
    const width = Math.min(left + padded(metrics.actualBoundingBoxRight), widest);
    const height = top + padded(Math.min(metrics.actualBoundingBoxDescent, size));
    const drawn = {advance: metrics.width, left: -left, top: -top, width, height};
    if (width <= 0 || height <= 0) return {...drawn, rgba: new Uint8Array()};

    if (pen.canvas.width < width || pen.canvas.height < height) {
      Object.assign(pen.canvas, {width: Math.max(width, pen.canvas.width), height: Math.max(height, pen.canvas.height)});
      // A new size resets the font.
      this.#metricsOf(text, size);
    }
    pen.clearRect(0, 0, width, height);
    Object.assign(pen, {fillStyle: 'white', strokeStyle: 'white', lineJoin: 'round', lineWidth: 2 * outline});
    if (outline > 0) pen.strokeText(text, left, top);
    pen.fillText(text, left, top);
    return {...drawn, rgba: pen.getImageData(0, 0, width, height).data};
  }
}

/** @param {Uint8Array} file */
export const loadTypeface = file => new Typeface(file);
