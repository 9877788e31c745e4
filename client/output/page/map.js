// Draws tours over their stops, with no tiles. Numbers that would overlap appear on zooming in.

import { describe, html, standsFor, svg } from "./elements.js";

const MARKER_PIXELS = 21;

function convexHull(points) {
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  const turnsLeft = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]);
  const half = (list) => {
    const chain = [];
    for (const point of list) {
      while (chain.length > 1 && !turnsLeft(chain.at(-2), chain.at(-1), point)) chain.pop();
      chain.push(point);
    }
    return chain;
  };
  return [...half(sorted), ...half(sorted.toReversed())];
}

function boundsOf(points) {
  const range = (axis) => {
    const values = points.map((point) => point[axis]);
    return [Math.min(...values), Math.max(...values)];
  };
  const [[left, right], [bottom, top]] = [range(0), range(1)];
  const middle = [(left + right) / 2, (bottom + top) / 2];
  return { middle, width: right - left, height: top - bottom };
}

export class RouteMap {
  constructor(tours, skipped, isMap) {
    this.lines = [];
    this.markers = [];
    this.depots = [];
    const used = tours.filter((tour) => tour.visits.length > 0);
    const visits = used.flatMap((tour) => tour.visits);
    for (const stops of Map.groupBy(visits, (visit) => visit.areaKey).values()) {
      if (!stops[0].areaKey) continue;
      const paint = { class: "area", fill: stops[0].colour, stroke: stops[0].colour };
      this.addLine(paint, convexHull(stops.map((stop) => stop.point)));
    }
    used.forEach((tour) => this.addTour(tour));
    skipped.forEach((stop) => this.addMarker(stop, "skipped"));

    this.scaleBar = isMap && svg("g", { class: "scale" });
    const nodes = [this.lines, this.markers, this.depots].flat().map(({ node }) => node);
    this.canvas = svg("svg", { role: "img", "aria-label": "The route over its stops" }, nodes,
                      this.scaleBar);
    this.node = html("div", { class: "map" }, this.canvas, this.buttons());
    this.followPointer();
  }

  addLine(attributes, points) {
    this.lines.push({ node: svg("polyline", attributes), points });
  }

  addTour(tour) {
    const points = tour.visits.map((visit) => visit.point);
    this.addLine({ class: "way", stroke: tour.colour }, points);
    const ends = [[tour.from, points[0], "start"], [tour.to, points.at(-1), "end"]];
    for (const [point, stop, label] of ends.filter(([known]) => known)) {
      this.addLine({ class: "way depot-leg", stroke: tour.colour }, [point, stop]);
      if (this.depots.some((depot) => String(depot.point) === String(point))) continue;
      const square = svg("rect", { x: -6, y: -6, width: 12, height: 12 });
      const node = svg("g", { class: "depot" }, square, svg("text", { x: 10, y: -8 }, label));
      this.depots.push({ node, point });
    }
    tour.visits.forEach((visit, index) => {
      const isLandmark = index === 0 || index === points.length - 1 ||
        Boolean(visit.late || visit.notice);
      this.addMarker(visit, visit.late ? "late" : "", index + 1, isLandmark);
    });
  }

  addMarker(stop, kind, number, isLandmark) {
    const diamond = stop.notice && svg("path", { class: "diamond", d: "M0 -19L19 0L0 19L-19 0Z" });
    const node = svg("g", { class: `marker ${kind} digits-${String(number ?? "").length}` },
                     svg("title", {}, describe(stop)), diamond,
                     svg("circle", { fill: stop.colour ?? "none" }),
                     svg("text", { dy: "0.35em" }, number));
    this.markers.push({ node: standsFor(stop, node), point: stop.point, number, isLandmark });
  }

  buttons() {
    const button = (label, title, act) =>
      Object.assign(html("button", { title }, label), { onclick: act });
    return html("nav", {}, button("+", "Zoom in", () => this.zoom(1.6)),
                button("−", "Zoom out", () => this.zoom(1 / 1.6)),
                button("All", "Show the start and the end too", () => this.fit(true)));
  }

  followPointer() {
    this.canvas.addEventListener("pointermove", (event) => {
      if (event.buttons !== 1) return;
      this.middle = [this.middle[0] - event.movementX / this.scale,
                     this.middle[1] + event.movementY / this.scale];
      this.draw();
    });
    // A plain turn of the wheel still scrolls the page. A pinch arrives with the control key set.
    this.canvas.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2, event);
    });
    this.canvas.addEventListener("dblclick", (event) => this.zoom(2, event));
  }

  // A far depot is left out unless it is asked for, since it would shrink the stops to a blot.
  fit(withFarDepots = false) {
    const stops = this.markers.map(({ point }) => point);
    const all = boundsOf([...stops, ...this.depots.map(({ point }) => point)]);
    const near = boundsOf(stops);
    const size = ({ width, height }) => Math.hypot(width, height);
    const isFar = size(near) > 0 && size(all) > 1.6 * size(near);
    const { middle, width, height } = isFar && !withFarDepots ? near : all;
    const box = this.canvas.getBoundingClientRect();
    this.middle = middle;
    this.scale = Math.min((box.width - 70) / width, (box.height - 70) / height);
    if (!Number.isFinite(this.scale)) this.scale = 1;
    this.draw();
  }

  // Keeps the place under the pointer still, or else the middle.
  zoom(factor, event) {
    const box = this.canvas.getBoundingClientRect();
    const across = event ? event.clientX - box.left - box.width / 2 : 0;
    const down = event ? event.clientY - box.top - box.height / 2 : 0;
    const shift = (1 - 1 / factor) / this.scale;
    this.middle = [this.middle[0] + across * shift, this.middle[1] - down * shift];
    this.scale *= factor;
    this.draw();
  }

  draw() {
    const { width, height } = this.canvas.getBoundingClientRect();
    const toPixels = ([x, y]) => [width / 2 + (x - this.middle[0]) * this.scale,
                                  height / 2 - (y - this.middle[1]) * this.scale];
    for (const { node, points } of this.lines) {
      node.setAttribute("points", points.map(toPixels).join(" "));
    }
    for (const marker of [...this.markers, ...this.depots]) {
      marker.pixels = toPixels(marker.point);
      marker.node.setAttribute("transform", `translate(${marker.pixels})`);
    }
    this.showNumbersThatFit();
    if (this.scaleBar) this.drawScaleBar(height);
  }

  // Among many stops the numbers keep further apart, so that the line between them still shows.
  showNumbersThatFit() {
    const gap = MARKER_PIXELS * (this.markers.length > 400 ? 1.7 : 1);
    const shown = [];
    const visits = this.markers.filter(({ number }) => number);
    for (const { node, pixels } of visits.sort((a, b) => b.isLandmark - a.isLandmark)) {
      const fits = shown.every(([x, y]) => Math.abs(x - pixels[0]) >= gap ||
                                           Math.hypot(x - pixels[0], y - pixels[1]) >= gap);
      node.classList.toggle("numbered", fits);
      if (!fits) continue;
      shown.push(pixels);
      if (this.shownAtScale !== this.scale) this.canvas.append(node); // Above the plain dots.
    }
    this.shownAtScale = this.scale;
  }

  drawScaleBar(height) {
    const most = 120 / this.scale;
    const power = 10 ** Math.floor(Math.log10(most));
    const metres = power * [5, 2, 1].find((factor) => factor * power <= most);
    const label = metres < 1000 ? `${Number(metres.toPrecision(1))} m` : `${metres / 1000} km`;
    const bracket = svg("path", { d: `M2 ${height - 7}v5h${metres * this.scale}v-5` });
    this.scaleBar.replaceChildren(bracket, svg("text", { x: 7, y: height - 6 }, label));
  }
}
