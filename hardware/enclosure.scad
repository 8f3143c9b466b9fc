// The pidice box: a tub and a lid that both print without supports. See enclosure.md.
// Millimetres. The origin is under the big button; x runs to the player's right, y away from her.
use <braille.scad>

/* [Choices] */
part = "box"; // [tub, lid, box, inside, clashes]
build = "usb"; // [usb, compact]
language = "en"; // [en, da, nb]
// Width of the big button; the box grows with it
big_button = 60; // [60:100]

/* [Measure your parts] */
big_hole = 25.5;
// Room under the lid for the big button, with its switch and wires on
big_depth = 64;
small_button = 28;
small_hole = 24.5;
small_depth = 45;
jack_hole = 6.4;
// The screen's lit area and a margin; 25 by 14 for a 0.96 inch screen
window = [32, 18];
// The screen's circuit board
screen = [36, 34];
// Front to back, width, height
usb_speaker = [32, 84, 43];
small_speaker = [17, 70, 30];
// The power supply's plug has to pass through this
cable_hole = [16, 10];
// A number pad's USB plug has to pass through this
pad_hole = [19, 10];
foot_diameter = 20;
foot_height = 4;

/* [Shell] */
wall = 2.4;
floor_thickness = 3;
lid_thickness = 5;
// How far the walls lean in; the feet stand under the lid's corners
lean = 12;

/* [Hidden] */
$fn = 24;
nudge = 0.01;

// The braille labels of the big button, the small button and the jack.
words = language == "da" ? ["kast", "igen", "kontakt"]
      : language == "nb" ? ["kast", "igjen", "bryter"]
      : ["roll", "again", "switch"];

growth = (big_button - 60) / 40;
base = [190, 170] + growth * [24, 30];
top = base - 2 * [lean, lean];
rim = floor_thickness + big_depth;
height = rim + lid_thickness;
corner = 12;
foot_recess = 0.6;
big_rise = 20 + growth * 25;  // above the lid; typical of a flat 60 and a domed 100

small_at = [top.x / 2 - 26, 37 - top.y / 2];
screen_at = [31 - top.x / 2, top.y / 2 - 28];
jack_x = 33 - top.x / 2;
jack_z = rim - 14;
cable_x = 30;
pad_x = 0;
speaker = build == "usb" ? usb_speaker : small_speaker;
speaker_y = top.y / 2 - 49;
speaker_front = inside_at(floor_thickness + speaker.z).x - 6;  // clear of a screw boss
// The screws at the sides are off centre, to let a screwdriver reach the Pi's screws below.
lid_screws = [for (s = [-1, 1]) each [[s * (top.x / 2 - 7), 14], [0, s * (top.y / 2 - 7)]]];
feet = [for (x = [-1, 1], y = [-1, 1]) [x * top.x / 2, y * top.y / 2]];
finger_room = 9.5;  // between braille and anything else that is raised

// The Pi lies along the left wall, pins outermost and memory card towards the player.
pi_size = build == "usb" ? [56, 85] : [30, 65];
pi_at = [14 - base.x / 2, build == "usb" ? -62 : -2];
pi_holes = [for (x = [3.5, pi_size.x - 3.5], y = [3.5, 61.5]) pi_at + [x, y]];
pi_z = floor_thickness + 5;
power_y = build == "usb" ? 11 : 54;

for (choice = [
    ["part", part, ["tub", "lid", "box", "inside", "clashes"]],
    ["build", build, ["usb", "compact"]],
    ["language", language, ["en", "da", "nb"]],
]) {
    allowed = choice[2];
    assert([for (a = allowed) if (a == choice[1]) a], str(choice[0], " must be one of ", allowed));
}
assert(big_button >= 60 && big_button <= 100, "big_button must be from 60 to 100");

if (part == "tub") tub();
if (part == "lid") lid();
if (part == "box") box();
if (part == "inside") inside();
if (part == "clashes") clashes();

// ---- The tub

module tub() {
    difference() {
        union() {
            difference() { body(); hollow(); }
            screw_bosses();
            for (at = pi_holes) post(at, 1, pi_z, 6);
        }
        for (at = lid_screws) post(at, rim - 13, rim + 1, 2.6);
        for (at = pi_holes) post(at, 1, pi_z + 1, 2.1);
        for (at = feet) post(at, -1, foot_recess, foot_diameter + 0.5);
        translate([0, 0, -1]) linear_extrude(floor_thickness + 2) floor_holes();
        through_wall([base.x / 2, speaker_y], 90) slots(15, 36);
        through_wall([-base.x / 2, pi_at.y + pi_size.y / 2], -90) slots(7, 22);
        plug_hole(cable_x, cable_hole);
        plug_hole(pad_x, pad_hole);
        through_wall([jack_x, -base.y / 2], 0) translate([0, jack_z]) circle(d = jack_hole);
    }
}

module plug_hole(x, size)
    through_wall([x, base.y / 2], 180) translate([-size.x / 2, floor_thickness + 1]) square(size);

module body() hull() { slice(0, 0); slice(rim - nudge, 0); }
module hollow() hull() { slice(floor_thickness, wall); slice(rim, wall); }

module slice(z, inset) {
    size = base - 2 * (lean * z / rim + inset) * [1, 1];
    translate([0, 0, z]) linear_extrude(nudge) rounded(size, corner - inset);
}

function inside_at(z) = base / 2 - (lean * z / rim + wall) * [1, 1];

// Each boss tapers into its wall, so that it needs no support and leaves the floor free.
module screw_bosses() {
    root = rim - 28;
    for (at = lid_screws) hull() {
        post(at, rim - 12, rim, 10);
        in_wall = inside_at(root) + [wall, wall] / 2;
        tip = at.x == 0 ? [0, sign(at.y) * in_wall.y] : [sign(at.x) * in_wall.x, at.y];
        post(tip, root, root + 1, 1);
    }
}

module floor_holes() {
    for (y = [-25, 25], x = [2, -speaker.x - 2]) tie_slot([speaker_front + x, speaker_y + y]);
    for (cable = [cable_x, pad_x], x = [-5, 5]) tie_slot([cable + x, base.y / 2 - 16]);
    for (y = [-38, 38]) translate([0, y]) circle(d = 4.5);  // to screw the box to a board
}

module tie_slot(at) translate(at) square([2.5, 5], center = true);

// The slots are too narrow for a child's finger.
module slots(count, tall)
    for (i = [1 : count]) translate([(i - (count + 1) / 2) * 5.5 - 1.25, 8]) square([2.5, tall]);

// Cuts a flat shape square through the wall whose foot is at `at`; `turn` 0 is the front wall.
module through_wall(at, turn)
    translate(at) rotate(turn) rotate([90 - atan(lean / rim), 0, 0])
        translate([0, 0, -wall - 0.5]) linear_extrude(wall + 1) children();

// ---- The lid

module lid() {
    difference() {
        hull() {
            linear_extrude(lid_thickness - 1.5) rounded(top, corner);
            linear_extrude(lid_thickness) rounded(top - [3, 3], corner - 1.5);
        }
        post([0, 0], -1, lid_thickness + 1, big_hole, $fn = 48);
        post(small_at, -1, lid_thickness + 1, small_hole, $fn = 48);
        translate(screen_at) window_opening();
        for (at = lid_screws) translate(at) countersunk_hole();
    }
    translate([0, 0, lid_thickness]) labels();
}

module labels() {
    small_label_y = small_at.y - small_button / 2 - finger_room;
    translate([0, -big_button / 2 - finger_room]) braille(words[0]);
    translate([small_at.x, small_label_y]) braille(words[1]);
    translate([jack_x, small_label_y]) braille(words[2]);
}

// The window is flared, so that the screen can be read from a chair.
module window_opening() {
    cube([window.x, window.y, 3 * lid_thickness], center = true);
    hull() for (level = [[1, 0], [lid_thickness, 14]])
        translate([0, 0, level[0]]) linear_extrude(nudge)
            square(window + [level[1], level[1]], center = true);
}

module countersunk_hole() rotate_extrude() polygon([
    [0, -1], [1.7, -1], [1.7, lid_thickness - 2.2], [3.3, lid_thickness - 0.6],
    [3.3, lid_thickness + 1], [0, lid_thickness + 1],
]);

// ---- The space that the bought parts take, with their plugs and wires

// The space for each part is given as [name, corner, size].
function hanging(name, at, size) =
    [name, [at.x - size.x / 2, at.y - size.y / 2, rim - size.z], size];
function standing(name, at, size, z = floor_thickness + 0.1) = [name, [at.x, at.y, z], size];

lid_rooms = [
    hanging("big button", [0, 0], [40, 40, big_depth - nudge]),
    hanging("small button", small_at, [32, 32, small_depth]),
    hanging("screen", screen_at, [screen.x, screen.y, 25]),
];
tub_rooms = [
    standing("Pi", pi_at, [pi_size.x, pi_size.y, 30], pi_z),
    standing("power", pi_at + [pi_size.x + 1, power_y - 7], [35, 14, 9], pi_z),
    standing("speaker", [speaker_front - speaker.x, speaker_y - speaker.y / 2], speaker),
    standing("terminals", [38, 26 - base.y / 2], [40, 18, 15]),
    standing("jack", [jack_x - 8, 2 - inside_at(jack_z).y], [16, 25, 12], jack_z - 7),
    build == "usb"
        ? standing("USB plug", pi_at + [2, pi_size.y + 1], [52, 45, 18], pi_z)
        : standing("amplifier", [-65, -42], [36, 24, 30]),
    if (build == "compact") standing("adapter", pi_at + [pi_size.x + 1, 34], [45, 12, 9], pi_z),
];
rooms = concat(lid_rooms, tub_rooms);

module room(r) translate(r[1]) cube(r[2]);

// Shows where a part overlaps another part or the tub. It is empty when everything fits.
module clashes() {
    for (i = [1 : len(rooms) - 1], j = [0 : i - 1])
        intersection() { room(rooms[i]); room(rooms[j]); }
    difference() {
        union() {
            for (r = rooms) room(r);
            for (at = pi_holes) post(at, pi_z, rim, 4, $fn = 8);  // the screwdriver
        }
        difference() { hollow(); screw_bosses(); }
    }
}

// ---- Pictures

module box() {
    color("steelblue") render() tub();
    translate([0, 0, rim]) color("wheat") render() lid();
    color("red") {
        post([0, 0], height, height + big_rise / 2, big_button, $fn = 96);
        translate([0, 0, height + big_rise / 2])
            resize([big_button - 8, big_button - 8, big_rise]) sphere(10, $fn = 96);
    }
    color("seagreen") post(small_at, height, height + 5, small_button, $fn = 48);
    color("black") translate([screen_at.x, screen_at.y, rim]) cube([screen.x, screen.y, 1], true);
}

module inside() {
    color("lightsteelblue") render() tub();
    for (r = tub_rooms) {
        color(r[0] == "Pi" ? "palegreen" : "wheat") room(r);
        color("black") translate(r[1] + [r[2].x / 2, r[2].y / 2, r[2].z]) linear_extrude(0.2)
            rotate(r[0] == "speaker" ? 90 : 0)
                text(r[0], size = 5, halign = "center", valign = "center");
    }
}

// ---- Shapes

module rounded(size, radius) offset(radius) square(size - 2 * [radius, radius], center = true);
module post(at, from, to, diameter)
    translate([at.x, at.y, from]) cylinder(d = diameter, h = to - from);
