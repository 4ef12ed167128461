// What the server and its worker say. Pixels' explanations are as `kiln explain --json` prints them.

interface Status { number: number; version: number; input: string; loading: boolean; error: string; warnings: string[] }

type Path = (string | number)[];
interface ValueEdit { material: string; path: Path; value: any }
interface Camera { offset: number[]; pan: number[]; up: number[]; fov: number; height: number | null }
interface Edits { values: ValueEdit[]; camera: Camera | null; moves: Record<string, number[]> }

interface Frame {
  width: number; height: number; seconds: number; camera: Camera; is_opaque: boolean;
  caption: string; legend: { color: number[]; label: string }[];
  pixels: Uint8ClampedArray;
}

interface Param {
  name: string; help: string; type: string; shape: "single" | "optional" | "list";
  min: number | null; max: number | null; blank: any; choices: string[]; fields: Param[];
}
interface Material {
  name: string; effect: string; summary: string; params: Param[];
  values: Record<string, any>; saved: Record<string, string>;
}
interface Description {
  materials: Material[]; toml: string; can_strike: boolean; views: string[];
  players: Record<string, string>; camera: unknown;
  start: number | null; duration: number; fps: number;
}

type Scalar = number | string | boolean;
interface Step { kind: "watch" | "fetch"; name: string; value: Scalar | Scalar[]; file: string; line: number; uv?: Scalar[]; mip_level?: Scalar }
interface Sample { covered: boolean; distance?: number; passed?: boolean; written?: boolean; before?: Scalar[]; after?: Scalar[] }
interface Fragment {
  object: string; part: string; material: string; effect: string; source_file: string; triangle: number;
  outcome: string; alpha: string; failed_cutoff: number | null; front_facing: boolean; barycentric: Scalar[];
  samples: Sample[]; inputs: Record<string, Scalar | Scalar[]>; trace: Step[]; first_bad_value: Step | null; returned: Scalar[];
}
interface Explanation {
  pixel: number[]; color: number[]; fragments: Fragment[]; sources: Record<string, string>;
  passes: { kind: string; fragments: Fragment[] }[];
}
