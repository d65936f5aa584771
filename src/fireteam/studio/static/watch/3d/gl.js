// WebGL: one way to shade everything, with a sun whose shadows are cast once.

import { GROUND, rgb } from "../colors.js";

/** @import { Xyz } from "../records.js" */

const SHADOW_PIXELS = 2048;
const STRIDE = 10; // numbers to a vertex: position, normal, colour

const VERTEX = `#version 300 es
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 color;
uniform mat4 camera, model;
out vec3 place;
out vec3 facing;
out vec4 tint;
void main() {
  place = (model * vec4(position, 1)).xyz;
  facing = mat3(model) * normal / length(model[0].xyz);
  tint = color;
  gl_Position = camera * vec4(place, 1);
}`;

const CASTING = `#version 300 es
precision highp float;
in vec3 place;
in vec3 facing;
uniform vec3 heights;
void main() { if (place.z > heights.y || facing.z < -.2) discard; } // the sun shines through ceilings
`;

const SHADING = `#version 300 es
precision highp float;
in vec3 place;
in vec3 facing; // zero for what shines by itself, and of length 2 for the sky
in vec4 tint;
uniform highp sampler2DShadow shadows;
uniform mat4 sunCamera, lamps, lampTints; // a lamp is a column: its place and reach, or its colour and strength
uniform vec3 sun, eye, air;
uniform vec3 heights; // the lowest floor, the cut, and the depth over which the drop fades
uniform vec3 finish; // the grid's spacing or 0, the distance of the haze, and the opacity
uniform vec3 daylight; // 1 within the level, and the number of lamps
out vec4 pixel;
const vec3 GROUND = vec3(${rgb(GROUND)}) / 255.;

float speckle(vec2 cell) { return fract(sin(dot(mod(cell, 97.), vec2(12.9898, 78.233))) * 43758.5453) - .5; }

// Tiles on a floor and courses on a wall, each a little unlike the next. What is finer than a pixel fades.
float masonry(vec3 cells, vec3 widths) {
  bool wall = abs(facing.z) < .6, along_y = abs(facing.x) > abs(facing.y);
  vec2 at = wall ? vec2(along_y ? cells.y : cells.x, cells.z) : cells.xy;
  vec2 width = wall ? vec2(along_y ? widths.y : widths.x, widths.z) : widths.xy;
  vec2 size = vec2(wall ? 2. : 1., 1.);
  if (wall) at.x += floor(at.y);
  vec2 gap = (.5 - abs(fract(at / size) - .5)) * size;
  vec2 seams = (1. - smoothstep(vec2(.008), .008 + 1.5 * width, gap)) * (1. - smoothstep(.02, .2, width));
  float blur = max(width.x, width.y), rim = 1. - smoothstep(0., .12, min(gap.x, gap.y));
  float grain = .035 * speckle(floor(at * 8.)) * (1. - smoothstep(.01, .08, blur));
  return 1. - .3 * max(seams.x, seams.y) + grain +
    (.11 * speckle(floor(at / size)) - .05 * rim) * (1. - smoothstep(.1, .6, blur));
}

void main() {
  vec3 color = tint.rgb;
  vec3 cells = place / max(finish.x, 1.) + .37;
  vec3 widths = fwidth(cells) + 1e-5;
  if (finish.x > 0. && place.z > heights.y) discard;
  if (facing.z < -1.5) {
    vec3 way = normalize(place - eye);
    float glare = max(dot(way, sun), 0.);
    color = mix(air, vec3(.2, .38, .68), sqrt(max(way.z, 0.))) + .35 * pow(glare, 12.) + smoothstep(.998, .999, glare);
    pixel = vec4(color, 1);
    return;
  }
  if (dot(facing, facing) > .1) {
    vec3 seen = (sunCamera * vec4(place + facing * heights.z * .03, 1)).xyz * .5 + .5;
    float lit = 0.;
    for (int n = 0; n < 4; n++)
      lit += textureLod(shadows, seen + vec3(vec2(n / 2, n % 2) * 1.2 - .6, -1.) / ${SHADOW_PIXELS}., 0.) / 4.;
    lit *= max(dot(facing, sun), 0.);
    float sky = .74 + .12 * facing.z + .1 * facing.x * facing.x;
    vec3 light = sky * vec3(.94, .98, 1.06) + lit * vec3(.78, .68, .52);
    if (daylight.x > 0.) {
      light = (sky - .1 + .05 * facing.y + (finish.x > 0. ? 0. : .15)) * vec3(.96, .99, 1.06) + lit * vec3(.52, .46, .34);
      for (int n = 0; n < int(daylight.y); n++) {
        float near = max(1. - distance(place, lamps[n].xyz) / lamps[n].w, 0.);
        light += lampTints[n].rgb * lampTints[n].a * near * near;
      }
      if (finish.x > 0.) light *= masonry(cells, widths);
    } else if (finish.x > 0.) {
      vec3 lines = (1. - min(abs(fract(cells) - .5) / widths, 1.)) * step(abs(facing), vec3(.6));
      lines *= 1. - smoothstep(.03, .2, widths);
      light *= 1. + .16 * max(lines.x, max(lines.y, lines.z));
    }
    color *= light;
  }
  float haze = 1. - exp(-pow(distance(place, eye) / finish.y, 2.));
  float drop = smoothstep(0., heights.z, heights.x - place.z);
  pixel = vec4(mix(mix(color, air, haze * .8), GROUND, drop), tint.a * finish.z);
}`;

export class Painter {
  /** Of the uniforms, for each program. @type {Record<string, WebGLUniformLocation | null>[]} */
  #locations = [{}, {}];

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.casting = link(gl, CASTING);
    this.shading = link(gl, SHADING);
    this.shadows = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, this.shadows);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, SHADOW_PIXELS, SHADOW_PIXELS);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
      gl.texParameteri(gl.TEXTURE_2D, filter, gl.LINEAR);
    this.sunView = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.sunView);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, this.shadows, 0);
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.BLEND);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
    gl.enable(gl.POLYGON_OFFSET_FILL); // so that lines along edges win over faces
    gl.polygonOffset(1, 1);
    this.program = this.shading;
  }

  /** Vertices kept by the graphics card. @param {"TRIANGLES" | "LINES"} mode */
  batch(mode) {
    const { gl } = this;
    const [layout, buffer] = [gl.createVertexArray(), gl.createBuffer()];
    gl.bindVertexArray(layout);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    for (const [slot, size] of [3, 3, 4].entries()) {
      gl.enableVertexAttribArray(slot);
      gl.vertexAttribPointer(slot, size, gl.FLOAT, false, 4 * STRIDE, 12 * slot);
    }
    let count = 0;
    return {
      /** @param {number[]} vertices */
      load(vertices) {
        gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
        gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(vertices), gl.DYNAMIC_DRAW);
        count = vertices.length / STRIDE;
      },
      draw() {
        gl.bindVertexArray(layout);
        if (count) gl.drawArrays(gl[mode], 0, count);
      },
    };
  }

  /** What is drawn next casts the shadows. */
  beginShadows() {
    this.#begin(this.casting, this.sunView, SHADOW_PIXELS, SHADOW_PIXELS);
    this.gl.disable(this.gl.CULL_FACE);
  }

  /** @param {number[]} background */
  beginPicture([red, green, blue]) {
    const { gl } = this;
    gl.clearColor(red, green, blue, 1);
    this.#begin(this.shading, null, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.enable(gl.CULL_FACE);
  }

  /** @param {Record<string, Xyz | number[]>} uniforms vectors and matrices */
  set(uniforms) {
    const known = this.#locations[Number(this.program === this.shading)];
    for (const [name, value] of Object.entries(uniforms)) {
      const location = (known[name] ??= this.gl.getUniformLocation(this.program, name));
      if (value.length === 3) this.gl.uniform3fv(location, value);
      else this.gl.uniformMatrix4fv(location, false, value);
    }
  }

  /** @param {"solid" | "sheer" | "hidden"} kind sheer things hide nothing; hidden ones show only through walls */
  depth(kind) {
    this.gl.depthMask(kind === "solid");
    this.gl.depthFunc(kind === "hidden" ? this.gl.GREATER : this.gl.LEQUAL);
  }

  /** @param {WebGLProgram} program @param {WebGLFramebuffer | null} target @param {number} width @param {number} height */
  #begin(program, target, width, height) {
    const { gl } = this;
    gl.useProgram((this.program = program));
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.viewport(0, 0, width, height);
    this.depth("solid");
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  }
}

/** @param {WebGL2RenderingContext} gl @param {string} fragment */
function link(gl, fragment) {
  const program = gl.createProgram();
  for (const [kind, text] of new Map([
    [gl.VERTEX_SHADER, VERTEX],
    [gl.FRAGMENT_SHADER, fragment],
  ])) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost())
    throw new Error(`WebGL refused a shader: ${gl.getProgramInfoLog(program)}`);
  return program;
}
