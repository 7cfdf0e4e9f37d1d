// Draws the scenes that Python sends (see encoding.py), and reports the controls, pointer and keys.
// `render` needs a model with get("frame"), on and off("change:frame"), and send(message).

const UNIT = 10000; // Places run from 0 to this across a panel.
const FONT = "system-ui, sans-serif";
const LIGHT = { ink: "#1f2933", muted: "#8b949e", paper: "#ffffff", frame: "#c9ced6" };
const DARK = {
  ink: "#e8ebef", muted: "#8b949e", paper: "#15181c", frame: "#454c55",
  "#0072b2": "#2b8fdb", "#56b4e9": "#9bdcff", "#7d54c7": "#a07ff0", "#8c7a2b": "#b3a04a",
};
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const each = (values, i) => (Array.isArray(values) ? values[i] : values);
const pixel = (box, place, i) => [
  box.x + (place[2 * i] / UNIT) * box.w,
  box.y + (1 - place[2 * i + 1] / UNIT) * box.h,
];
const brightness = (hex) => hex.match(/\w\w/g).reduce((sum, part) => sum + parseInt(part, 16), 0);
const missing = (place, i) => place[2 * i] === null || place[2 * i + 1] === null;

function element(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function say(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// ---- Drawing. A pen is { ctx, theme, color, shapes, images, still, page }.

/** A box for each panel. A row's panels share a height, and a narrow page gets shorter rows. */
function layout(ctx, { panels, columns }, width, most) {
  columns = clamp(Math.floor(width / 250), 1, columns);
  ctx.font = `11px ${FONT}`;
  const margin = (panel) => {
    const widest = Math.max(0, ...panel.yticks.map(([, text]) => ctx.measureText(text).width));
    return panel.axes ? 28 + Math.max(widest, 34) : 2;
  };
  const boxes = [];
  let y = 0;
  for (let start = 0; start < panels.length; start += columns) {
    const row = panels.slice(start, start + columns);
    const free = width - row.reduce((sum, panel) => sum + margin(panel) + 14, 0);
    const tallest = Math.min(panels.length > columns ? 250 : 380, most);
    const h = clamp(free / row.reduce((sum, panel) => sum + panel.shape, 0), 20, tallest);
    y += row.some((panel) => panel.title) ? 26 : 8;
    let x = 0;
    for (const panel of row) {
      boxes.push({ x: x + margin(panel), y, w: h * panel.shape, h });
      x += margin(panel) + h * panel.shape + 14;
    }
    y += h + (row.some((panel) => panel.axes) ? 42 : 6);
  }
  return { boxes, height: Math.ceil(y) };
}

function write({ ctx, theme }, text, x, y, align = "center", font = "11px") {
  Object.assign(ctx, { font: `${font} ${FONT}`, textAlign: align, fillStyle: theme.ink });
  ctx.fillText(text, x, y);
}

function drawAxes(pen, panel, { x, y, w, h }) {
  const { ctx, theme } = pen;
  write(pen, panel.title, x + w / 2, y - 13, "center", "600 13px");
  if (!panel.axes) return;
  Object.assign(ctx, { strokeStyle: theme.frame, lineWidth: 1 });
  ctx.beginPath();
  ctx.rect(x, y, w, h);
  let clear = -Infinity, widest = 0;
  for (const [at, text] of panel.xticks) {
    ctx.moveTo(x + at * w, y + h);
    ctx.lineTo(x + at * w, y + h + 4);
    ctx.font = `11px ${FONT}`;
    const half = ctx.measureText(text).width / 2;
    if (x + at * w - half < clear) continue; // It would run into the last label.
    write(pen, text, x + at * w, y + h + 13);
    clear = x + at * w + half + 4;
  }
  for (const [at, text] of panel.yticks) {
    ctx.moveTo(x, y + (1 - at) * h);
    ctx.lineTo(x - 4, y + (1 - at) * h);
    write(pen, text, x - 7, y + (1 - at) * h, "right");
    widest = Math.max(widest, ctx.measureText(text).width);
  }
  ctx.stroke();
  write(pen, panel.xlabel, x + w / 2, y + h + 30, "center", "12px");
  ctx.save();
  ctx.translate(x - widest - 19, y + h / 2);
  ctx.rotate(-Math.PI / 2);
  write(pen, panel.ylabel, 0, 0, "center", "12px");
  ctx.restore();
}

function stroke(ctx, color, width) {
  ctx.strokeStyle = color;
  ctx.lineWidth = width;
  ctx.stroke();
}

function ring(ctx, [x, y], radius, color, width) {
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
  stroke(ctx, color, width);
}

const DRAW = {
  points({ ctx, theme, color, shapes, still }, mark, box) {
    let last;
    for (let i = 0; i < mark.place.length / 2; i++) {
      if (missing(mark.place, i)) continue;
      const look = mark.looks[each(mark.color, i)], [name, shape] = look;
      const [x, y] = pixel(box, mark.place, i), r = Math.max(0, each(mark.size, i));
      if (look !== last) ctx.fillStyle = color(name);
      last = look;
      if (mark.drag && !still) {
        ctx.globalAlpha = 0.25;
        ring(ctx, [x, y], r + 5, color(name), 9);
      }
      ctx.globalAlpha = each(mark.opacity, i);
      ctx.beginPath();
      if (shape === "circle") ctx.arc(x, y, r, 0, 2 * Math.PI);
      else for (const [dx, dy] of shapes[shape]) ctx.lineTo(x + r * dx, y - r * dy);
      ctx.closePath();
      if (mark.outline) stroke(ctx, theme.paper, 4.5);
      if (mark.hollow) stroke(ctx, color(name), 1.7);
      else ctx.fill();
      if (mark.outline) stroke(ctx, theme.ink, 1.7);
    }
  },

  paths({ ctx, color }, mark, box) {
    ctx.setLineDash(mark.dashed ? [5, 4] : []);
    mark.place.forEach((path, j) => {
      const ink = color(mark.looks[each(mark.color, j)][0]);
      ctx.beginPath();
      for (let i = 0; i < path.length / 2; i++) {
        if (missing(path, i)) continue;
        ctx[i && !missing(path, i - 1) ? "lineTo" : "moveTo"](...pixel(box, path, i));
      }
      if (mark.fill) {
        ctx.closePath();
        Object.assign(ctx, { globalAlpha: mark.fill, fillStyle: ink }).fill();
      }
      ctx.globalAlpha = mark.opacity;
      if (mark.width) stroke(ctx, ink, mark.width);
    });
  },

  text({ ctx, theme, color, page }, mark, box) {
    Object.assign(ctx, { font: `${mark.size}px ${FONT}`, textAlign: mark.align });
    Object.assign(ctx, { strokeStyle: theme.paper, lineWidth: 3 });
    mark.texts.forEach((text, i) => {
      if (missing(mark.place, i)) return;
      const [x, y] = pixel(box, mark.place, i), [name] = mark.looks[each(mark.color, i)];
      const at = [x + mark.offset[0], y - mark.offset[1]], { width } = ctx.measureText(text);
      const left = at[0] - width * { left: 0, center: 0.5, right: 1 }[mark.align];
      at[0] += clamp(left, 2, page - width - 2) - left; // So that the edge cuts no word.
      // Text as pale as the page is on a dark mark, where a halo would only smudge it.
      if (Math.abs(brightness(color(name)) - brightness(theme.paper)) > 90) ctx.strokeText(text, ...at);
      ctx.fillStyle = color(name);
      ctx.fillText(text, ...at);
    });
  },

  image({ ctx, images }, mark, box) {
    const [left, bottom] = pixel(box, mark.place, 0), [right, top] = pixel(box, mark.place, 1);
    ctx.imageSmoothingEnabled = false; // Smoothing would show colours that are not in the image.
    ctx.drawImage(images.get(mark.source), left, top, right - left, bottom - top);
  },
};

function drawPanel(pen, panel, box) {
  Object.assign(pen.ctx, { textBaseline: "middle", lineJoin: "round" });
  drawAxes(pen, panel, box);
  for (const mark of panel.marks) {
    const spill = mark.drag || mark.outline || mark.hollow ? 16 : 0; // A centre at the edge stays whole.
    pen.ctx.save();
    pen.ctx.beginPath();
    pen.ctx.rect(box.x - spill, box.y - spill, box.w + 2 * spill, box.h + 2 * spill);
    if (mark.kind !== "text") pen.ctx.clip();
    DRAW[mark.kind](pen, mark, box);
    pen.ctx.restore();
  }
}

function drawLegend({ color, shapes }, legend, node) {
  node.replaceChildren();
  for (const [text, name, shape] of legend) {
    const key = element(node, "span");
    key.innerHTML = '<svg viewBox="-1.6 -1.6 3.2 3.2" aria-hidden="true"><path/></svg>';
    const line = shape === "dashed" ? "M-2,0h1.5M0.5,0h1.5" : "M-2,0h4";
    const path = key.querySelector("path");
    path.setAttribute("d", shapes[shape] ? `M${shapes[shape].map(([x, y]) => [x, -y]).join("L")}z` : line);
    path.setAttribute(shapes[shape] ? "fill" : "stroke", color(name));
    path.setAttribute("stroke-width", 0.5);
    key.append(text);
  }
}

/** Red, green, blue and perhaps opacity, row by row, deflated and in base 64. */
async function bitmap({ source, shape: [h, w, depth] }) {
  const packed = atob(source), bytes = new Uint8Array(packed.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = packed.charCodeAt(i);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  const pixels = new Uint8Array(await new Response(stream).arrayBuffer());
  const image = new ImageData(w, h), rgba = image.data.fill(255);
  for (let i = 0; i < w * h; i++) for (let c = 0; c < depth; c++) rgba[4 * i + c] = pixels[depth * i + c];
  return createImageBitmap(image);
}

/** The frame's images, decoded. Those that the last frame had are kept. */
async function decoded(frame, known) {
  const images = new Map();
  for (const mark of frame.panels.flatMap((panel) => panel.marks)) {
    if (mark.source) images.set(mark.source, known.get(mark.source) ?? (await bitmap(mark)));
  }
  return images;
}

// ---- Talking to Python.

/** One message is in flight at most. What happens meanwhile goes as one batch, for one frame. */
function outbox(model, root, holding, onSlow) {
  let waiting = [], ticket = null, timer;
  function flush() {
    if (ticket || !waiting.length) return;
    ticket = Math.random().toString(36);
    root.ariaBusy = true; // A screen reader then waits for the last frame.
    timer = setTimeout(onSlow, 2500);
    const events = waiting.filter(Boolean);
    waiting = [];
    model.send({ events, ticket, holding: holding() });
  }
  return {
    busy: () => ticket !== null,
    post(event) {
      waiting.push(event);
      flush();
    },
    answered(frame) {
      if (frame.ticket !== ticket) return;
      clearTimeout(timer);
      ticket = null;
      flush();
    },
  };
}

/** Each makes a control, which calls `use` with an option's index. It gives a way to show one. */
const CONTROLS = {
  slider(bar, { label, options }, use) {
    const box = element(bar, "label", { textContent: label });
    const input = element(box, "input", { type: "range", min: 0, max: options.length - 1, ariaLabel: label });
    const readout = element(box, "span", { ariaHidden: true });
    readout.style.minWidth = `${Math.max(...options.map((text) => text.length))}ch`;
    const show = (index) => say(readout, (input.ariaValueText = options[(input.value = index)]));
    input.oninput = () => (show(input.valueAsNumber), use(input.valueAsNumber));
    return show;
  },
  buttons(bar, { label, options }, use) {
    const box = element(bar, "div", { textContent: label, role: "group", ariaLabel: label });
    const show = (index) => buttons.forEach((button, i) => (button.ariaPressed = i === index));
    const buttons = options.map((textContent, i) =>
      element(box, "button", { textContent, onclick: () => (show(i), use(i)) }));
    return show;
  },
  menu(bar, { label, options }, use) {
    const menu = element(element(bar, "label", { textContent: label }), "select", { ariaLabel: label });
    for (const textContent of options) element(menu, "option", { textContent });
    menu.onchange = () => use(menu.selectedIndex);
    return (index) => (menu.selectedIndex = index);
  },
  toggle(bar, { label }, use) {
    const row = bar.lastChild?.className === "km-toggles" ? bar.lastChild : element(bar, "div", { className: "km-toggles" });
    const box = element(row, "label"), input = element(box, "input", { type: "checkbox" });
    box.append(label);
    input.onchange = () => use(Number(input.checked));
    return (index) => (input.checked = index === 1);
  },
  button(bar, { label }, use) {
    element(bar, "button", { textContent: label, onclick: () => use() });
    return () => {};
  },
};

function controlBar(bar, mail, pause) {
  let shows;
  const make = ({ name, kind, ...control }) => CONTROLS[kind](bar, control, (index) => {
    pause();
    mail.post({ type: kind === "button" ? "press" : "use", name, index });
  });
  return (controls = []) => {
    const first = !shows;
    shows ??= controls.map(make);
    bar.hidden = !controls.length;
    if (first || !mail.busy()) controls.forEach(({ index }, i) => shows[i](index));
  };
}

/** Back, play, forward and a slider. */
function stepperBar(bar, mail) {
  let stepper, timer = null;
  const go = (move) => mail.post({ name: stepper.name, ...move });
  const by = (steps) => (pause(), go({ type: "step", by: steps }));
  const back = element(bar, "button", { textContent: "‹ Back", onclick: () => by(-1) });
  const play = element(bar, "button", { textContent: "Play", className: "km-play", onclick: toggle });
  const next = element(bar, "button", { textContent: "Step ›", onclick: () => by(1) });
  const slider = element(bar, "input", { type: "range", min: 0, ariaLabel: "Step" });
  const readout = element(bar, "span");
  slider.oninput = () => (pause(), go({ type: "choose", index: slider.valueAsNumber }));

  function pause() {
    clearInterval(timer);
    timer = null;
    say(play, "Play");
  }
  function toggle() {
    if (timer) return pause();
    const tick = () => mail.busy() || go({ type: "step", by: 1 });
    if (stepper.index >= stepper.last) go({ type: "choose", index: 0 });
    else tick();
    timer = setInterval(tick, 1000 * stepper.seconds);
    say(play, "Pause");
  }
  function show(latest) {
    stepper = latest;
    bar.hidden = !stepper;
    if (!stepper) return;
    if (stepper.index >= stepper.last) pause();
    Object.assign(slider, { max: stepper.last, ariaValueText: stepper.text });
    if (!mail.busy()) slider.value = stepper.index;
    back.ariaDisabled = stepper.index <= 0;
    next.ariaDisabled = stepper.index >= stepper.last;
    say(readout, stepper.text);
  }
  return { by, pause, toggle, show };
}

// ---- The view.

/** All that can be dragged, picked or painted on, in the order that Enter goes through them. */
function targetsOf(frame) {
  if (frame.still) return [];
  const canvases = frame.panels.flatMap(({ paint }, panel) =>
    paint && frame.tool !== "move" ? [{ type: frame.tool, name: paint, panel }] : []);
  if (canvases.length) return canvases;
  return frame.panels.flatMap(({ marks }, panel) => marks.flatMap((mark) => {
    if (mark.pick) return [{ type: "choose", name: mark.pick, panel, mark }];
    if (!mark.drag) return [];
    const handle = (_, index) => ({ type: "move", name: mark.drag, panel, mark, index });
    return Array.from({ length: mark.place.length / 2 }, handle);
  }));
}

function helpFor(target, frame, several) {
  const keys = [];
  if (target?.type === "move") keys.push(`arrows move ${target.mark.name} ${target.index} (Shift: farther)`);
  else if (target?.type === "choose") keys.push(`arrows choose a ${target.mark.name}`);
  else if (target) keys.push("arrows move the brush", `Space ${target.type}s`);
  if (several) keys.push("Enter selects the next");
  if (frame.stepper) keys.push("N steps, B goes back, P plays");
  return keys.length ? `Keys: ${keys.join(" · ")}` : "";
}

function render({ model, el }) {
  const root = element(el, "div", { className: "km-view", tabIndex: -1 }); // A click gives it the keys.
  const toolbar = element(root, "div", { className: "km-controls" });
  const bar = element(root, "div", { className: "km-steps" });
  const canvas = element(root, "canvas");
  const legend = element(root, "div", { className: "km-legend" });
  const status = element(root, "div", { className: "km-status", role: "status" });
  const problem = element(root, "div", { className: "km-problem", role: "alert" });
  const help = element(root, "div", { className: "km-help", ariaLive: "polite" });
  const ctx = canvas.getContext("2d");

  let frame, newest, boxes = [], targets = [], images = new Map(), legendShown;
  let selected = 0, picked = 0, keyboard = false; // What the keys act on.
  let held = null; // The target under a pressed pointer.
  let brush = null; // { panel, at }
  const mail = outbox(model, root, () => held?.panel ?? null, () =>
    say(help, model.waiting ?? "Waiting for Python. If the kernel has restarted, run this cell again."));
  const steps = stepperBar(bar, mail), showControls = controlBar(toolbar, mail, steps.pause);

  /** How much the page has enlarged the view, as a slide does. The layout's width is a whole number. */
  function zoom() {
    const { width } = root.getBoundingClientRect();
    return Math.abs(width - root.offsetWidth) < 1 ? 1 : width / root.offsetWidth;
  }

  function draw() {
    const width = root.clientWidth, density = window.devicePixelRatio * zoom();
    if (!frame || !width) return;
    const [red, green, blue] = getComputedStyle(root).color.match(/[\d.]+/g).map(Number);
    const theme = red + green + blue > 384 ? DARK : LIGHT;
    root.style.colorScheme = theme === DARK ? "dark" : "light";
    const color = (name) => theme[name] ?? name;
    const pen = { ctx, theme, color, shapes: frame.shapes, images, still: frame.still, page: width };
    // A page that is short of height, such as a slide, can set a limit on a panel's.
    const plan = layout(ctx, frame, width, getComputedStyle(root).getPropertyValue("--km-tallest") || Infinity);
    boxes = plan.boxes;
    const size = [Math.round(width * density), Math.round(plan.height * density)];
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    Object.assign(canvas.style, { width: "100%", height: `${plan.height}px` });
    ctx.setTransform(density, 0, 0, density, 0, 0);
    ctx.clearRect(0, 0, width + 1, plan.height + 1);
    frame.panels.forEach((panel, i) => drawPanel(pen, panel, boxes[i]));
    annotate(pen, width);
    root.kmeans = { frame, boxes }; // For tests and benchmarks, which must find things to drag.
  }

  /** The ring that shows what the keys act on, the brush, the legend and the line of help. */
  function annotate(pen, width) {
    const { theme } = pen;
    const target = targets[selected], focused = canvas.matches(":focus");
    if (focused && keyboard && target?.mark) {
      const i = target.index ?? picked, radius = each(target.mark.size, i) + 10;
      ring(ctx, pixel(boxes[target.panel], target.mark.place, i), radius, theme.ink, 2);
    }
    if (brush && target && !target.mark) {
      const box = boxes[brush.panel], place = brush.at.map((share) => share * UNIT);
      ring(ctx, pixel(box, place, 0), frame.brush * box.h, theme.ink, 1.2);
    }
    const wanted = JSON.stringify([frame.legend, theme.ink]);
    if (wanted !== legendShown) drawLegend(pen, frame.legend, legend);
    legendShown = wanted;
    const keyed = frame.panels.findIndex((panel) => panel.keyed);
    legend.style.paddingLeft = `${Math.min(boxes[keyed]?.x ?? 0, Math.max(0, width - 260))}px`;
    const invitation = targets.length ? "To use the keyboard, click the picture, or Shift+Tab back to it from below." : "";
    say(help, focused ? helpFor(target, frame, targets.length > 1) : invitation);
  }

  async function receive() {
    const latest = (newest = JSON.parse(model.get("frame")));
    mail.answered(latest);
    const ready = await decoded(latest, images);
    if (latest !== newest) return;
    [frame, images, targets] = [latest, ready, targetsOf(latest)];
    if (selected >= targets.length) selected = 0;
    if (!mail.busy()) picked = frame.picked ?? picked;
    draw(); // First, because it measures the page, which is slow once the page has changed.
    const live = targets.length > 0;
    Object.assign(canvas, { role: live ? "application" : "img", ariaLabel: frame.alt });
    canvas.tabIndex = live || frame.stepper ? 0 : -1;
    canvas.classList.toggle("km-live", live);
    showControls(frame.controls);
    steps.show(frame.stepper);
    say(status, frame.status);
    say(problem, frame.error ?? frame.problem);
    root.ariaBusy = mail.busy();
    root.dispatchEvent(new CustomEvent("km-frame", { bubbles: true }));
  }

  function act({ type, name, panel, index }, detail) {
    steps.pause();
    mail.post({ type, name, panel, index, ...detail });
  }

  function shareOf(event, panel) {
    const { left, top } = canvas.getBoundingClientRect(), { x, y, w, h } = boxes[panel];
    return [((event.clientX - left) / zoom() - x) / w, 1 - ((event.clientY - top) / zoom() - y) / h];
  }

  /** The nearest target within reach of the pointer, and its place in the list. */
  function under(event) {
    let best = null, reach = event.pointerType === "touch" ? 30 : 20;
    targets.forEach((target, order) => {
      const [u, v] = shareOf(event, target.panel), { w, h } = boxes[target.panel];
      if (!target.mark) {
        if (Math.min(u, v) >= 0 && Math.max(u, v) <= 1) best = { ...target, order };
        return;
      }
      const { place } = target.mark, end = (target.index ?? place.length / 2 - 1) + 1;
      for (let index = target.index ?? 0; index < end; index++) {
        const grip = [place[2 * index] / UNIT - u, place[2 * index + 1] / UNIT - v];
        const distance = Math.hypot(grip[0] * w, grip[1] * h) - (target.type === "move" ? 6 : 0);
        if (distance < reach) [best, reach] = [{ ...target, index, order, grip }, distance];
      }
    });
    return best;
  }

  function follow(event) {
    const at = shareOf(event, held.panel), { w, h } = boxes[held.panel];
    if (held.type === "move") {
      act(held, { at: at.map((share, axis) => share + held.grip[axis]) });
    } else if (held.type === "choose") {
      const near = under(event);
      if (near?.name !== held.name || near.index === held.sent) return;
      picked = held.sent = near.index;
      act(near);
    } else {
      // Dabs are evenly spaced along the stroke, however fast the pointer goes.
      const from = held.last ?? at, gap = (frame.brush * h) / 2;
      const length = Math.hypot((at[0] - from[0]) * w, (at[1] - from[1]) * h);
      if (!held.last) act(held, { at: (held.last = at) });
      for (let gone = gap; gone <= length; gone += gap) {
        held.last = from.map((share, axis) => share + ((at[axis] - share) * gone) / length);
        act(held, { at: held.last });
      }
    }
  }

  canvas.onpointerdown = (event) => {
    keyboard = false;
    held = event.button === 0 ? under(event) : null;
    if (!held) return;
    selected = held.order;
    canvas.setPointerCapture(event.pointerId);
    if (held.type !== "move") follow(event);
  };
  canvas.onpointermove = (event) => {
    const target = held ?? under(event), hadBrush = brush;
    const cursors = { move: held ? "grabbing" : "grab", choose: "pointer" };
    canvas.style.cursor = target ? (cursors[target.type] ?? "crosshair") : "";
    brush = target && !target.mark ? { panel: target.panel, at: shareOf(event, target.panel) } : null;
    if (held) follow(event);
    if (brush || hadBrush) draw();
  };
  canvas.onpointerup = canvas.onpointercancel = () => {
    const dragged = held;
    held = null;
    if (dragged) mail.post(null); // No event, but the axes are free to rescale now.
  };
  canvas.onpointerleave = canvas.onblur = () => ((brush = null), draw());
  canvas.onfocus = () => ((keyboard = canvas.matches(":focus-visible")), draw());

  function arrow(target, [dx, dy], far) {
    const by = [dx / frame.panels[target.panel].shape, dy].map((d) => d * (far ? 0.1 : 0.02));
    if (target.type === "move") act(target, { by });
    else if (target.type === "choose") {
      const count = target.mark.place.length / 2, jump = (dx + dy) * (far ? 10 : 1);
      picked = (((picked + jump) % count) + count) % count;
      act(target, { index: picked });
    } else brush.at = brush.at.map((share, axis) => clamp(share + by[axis], 0, 1));
  }

  // A notebook gives plain keys meanings of its own, such as B for a new cell. It keeps the others.
  const ours = ({ key, ctrlKey, metaKey, altKey, shiftKey }) =>
    !(ctrlKey || metaKey || altKey || key === "Escape" || (shiftKey && key === "Enter"));
  const claim = (event) => root.toggleAttribute("data-lm-suppress-shortcuts", ours(event));

  root.onkeydown = (event) => {
    if (!ours(event)) return;
    event.stopPropagation();
    const here = event.target === canvas; // On a control, arrows, Enter and Space are its own.
    const target = here && targets[selected], key = event.key.toLowerCase(), way = here && ARROWS[event.key];
    const painting = target && !target.mark;
    if (painting && brush?.panel !== target.panel) brush = { panel: target.panel, at: [0.5, 0.5] };
    if (way && target) arrow(target, way, event.shiftKey);
    else if (way && frame.stepper) steps.by(way[0] + way[1]);
    else if (key === "enter" && target) selected = (selected + 1) % targets.length;
    else if (key === " " && painting) act(target, { at: brush.at });
    else if (frame.stepper && (key === "n" || key === "b")) steps.by(key === "n" ? 1 : -1);
    else if (frame.stepper && (key === "p" || (here && key === " "))) steps.toggle();
    else return;
    event.preventDefault();
    const stale = !keyboard || !mail.busy() || painting; // Else the next frame will do.
    keyboard = true;
    if (stale) draw();
  };

  let width;
  const resized = new ResizeObserver(() => {
    if (width !== (width = root.clientWidth)) requestAnimationFrame(draw);
  });
  // A theme's style sheet arrives a moment after its name does.
  const themed = new MutationObserver(() => [0, 300, 1500].forEach((ms) => setTimeout(draw, ms)));
  resized.observe(root);
  const attributeFilter = ["data-jp-theme-name", "data-vscode-theme-kind", "data-theme", "theme"];
  for (const node of [document.documentElement, document.body]) themed.observe(node, { attributeFilter });
  window.addEventListener("keydown", claim, true);
  window.addEventListener("resize", draw); // Zooming changes the density.
  model.on("change:frame", receive);
  receive();
  return () => {
    steps.pause();
    resized.disconnect();
    themed.disconnect();
    window.removeEventListener("resize", draw);
    window.removeEventListener("keydown", claim, true);
    model.off("change:frame", receive);
  };
}

export default { render };
