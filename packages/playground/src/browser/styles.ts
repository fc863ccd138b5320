const BASE = `
:root { color-scheme: dark; --deep: #191a1e; --panel: #222328; --chat: #2c2d33; --raised: #393b43; --line: #3d3f48;
  --text: #e4e5e9; --quiet: #a4a8b3; --gold: #f0b354; --blue: #5865f2; --green: #6fd39b; --red: #ff9494;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace; }
* { box-sizing: border-box; margin: 0; min-width: 0; scrollbar-width: thin; }
body { height: 100dvh; display: flex; flex-direction: column; background: var(--deep); color: var(--text);
  font: 15px/1.4 -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif; overflow-wrap: anywhere; }
button, input, select, textarea { font: inherit; color: inherit; }
button { border: 0; background: none; padding: 0; cursor: pointer; }
button:disabled { opacity: .45; cursor: not-allowed; }
button:hover:enabled { filter: brightness(1.15); }
input, select, textarea { background: var(--deep); border: 1px solid var(--line); border-radius: 6px; padding: 5px 8px; }
fieldset, ul, ol { border: 0; padding: 0; list-style: none; }
:focus-visible { outline: 2px solid var(--gold); outline-offset: 1px; }
summary { cursor: pointer; }
code, pre, kbd { font: .86em/1.5 var(--mono); }
pre { white-space: pre-wrap; }
a, .link { color: #7fb9ff; text-decoration: none; }
small, time, .quiet { color: var(--quiet); font-size: 12px; font-weight: 400; }
.plain, .primary, .row button { padding: 5px 12px; border-radius: 6px; background: var(--raised); font-size: 14px; font-weight: 500; }
.primary, .row .primary { background: var(--blue); color: #fff; }
.empty { margin: auto; color: var(--quiet); }
main { flex: 1; min-height: 0; display: grid; grid-template: minmax(0, 1fr) / 1fr clamp(380px, 37%, 560px); }
.top { display: flex; align-items: center; gap: 6px 14px; padding: 9px 16px; border-bottom: 1px solid var(--line); }
.brand { color: var(--gold); font-weight: 700; flex: none; }
h1 { font-size: 15px; }
.path { flex: 1; color: var(--quiet); font: 12px var(--mono); overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.path[data-reloaded=true] { animation: fresh 2.5s; }
@keyframes fresh { from { color: var(--green); } }
.seats { display: flex; flex-wrap: wrap; padding: 2px; border-radius: 8px; background: var(--panel); }
.seats button { padding: 3px 11px; border-radius: 6px; color: var(--quiet); font-size: 14px; }
.seats [aria-pressed=true] { background: var(--raised); color: var(--text); font-weight: 600; }
.alarm { padding: 10px 16px; max-height: 35dvh; overflow: auto; background: #4a2025; color: #ffdcdc; }
.toast { position: fixed; top: 60px; left: 50%; translate: -50%; display: flex; gap: 14px; width: max-content;
  max-width: min(560px, 92vw); padding: 10px 14px; border-radius: 8px; background: #6b2a31; box-shadow: 0 6px 24px #0008; }
.toast button { flex: none; }
dialog { margin: auto; width: min(780px, 94vw); padding: 20px; border: 1px solid var(--line); border-radius: 12px;
  background: var(--chat); color: inherit; }
dialog:has(.modal) { width: min(440px, 94vw); }
dialog::backdrop { background: #000a; }
dialog h2 { margin: 0 28px 12px 0; font-size: 18px; }
dialog pre, .hand pre { margin: 8px 0; padding: 10px; border-radius: 6px; background: var(--deep); }
.close { position: absolute; top: 18px; right: 20px; }
.modal, .modal label { display: grid; gap: 4px; }
.modal { gap: 14px; }
.modal [role=alert] { color: var(--red); }
.narrow-only { display: none; }
`;

const CHANNEL = `
.channel { position: relative; display: flex; flex-direction: column; background: var(--chat); }
.notice { padding: 7px 16px; background: #38322a; color: #eed3a4; font-size: 12.5px; }
/* Reversed, it stays at the newest message unless the reader has scrolled up. */
.scroller { flex: 1; min-height: 0; overflow-y: auto; display: flex; flex-direction: column-reverse; padding-bottom: 14px; }
.welcome { margin: 20px 16px 4px; padding-bottom: 16px; border-bottom: 1px solid var(--line); color: var(--quiet); }
.welcome h2 { margin-bottom: 4px; color: var(--text); font-size: 24px; }
.welcome ul { display: grid; grid-template-columns: repeat(auto-fit, minmax(260px, 1fr)); gap: 8px; margin-top: 14px; }
.welcome li { padding: 9px 12px; border-radius: 8px; background: var(--panel); font-size: 13px; }
.welcome li code { color: var(--gold); }
kbd, .rich code { padding: 1px 4px; border-radius: 4px; background: var(--deep); }
.message { position: relative; padding: 2px 16px 2px 70px; }
.message[data-joined=false] { margin-top: 13px; min-height: 44px; }
.message:hover { background: #0002; }
.message[data-private=true] { background: #5865f214; box-shadow: inset 2px 0 var(--blue); }
.message header { display: flex; align-items: center; gap: 6px; }
.avatar { position: absolute; left: 16px; translate: 0 11px; display: grid; place-items: center; width: 40px; height: 40px;
  border-radius: 50%; object-fit: cover; color: #fff; font-size: 18px; font-weight: 600; }
.app { flex: none; padding: 0 4px; border-radius: 3px; background: var(--blue); color: #fff; font-size: 10px; font-weight: 700; }
.replied { overflow: hidden; color: var(--quiet); font-size: 13px; text-overflow: ellipsis; white-space: nowrap; }
.reply { position: absolute; top: -10px; right: 16px; padding: 2px 9px; font-size: 12px; opacity: 0; }
.message:hover .reply, .reply:focus { opacity: 1; }
.rich { white-space: pre-wrap; }
.rich .h1 { font-size: 1.5em; } .rich .h2 { font-size: 1.25em; } .rich :is(.h1, .h2, .h3) { font-weight: 700; }
.rich .subtext { color: var(--quiet); font-size: 13px; }
.rich .quote { padding-left: 10px; border-left: 4px solid var(--line); }
.rich .item { display: list-item; margin-left: 20px; list-style: disc; }
.rich .pre { margin: 4px 0; padding: 8px; border-radius: 6px; background: var(--deep); font: 13px/1.5 var(--mono); }
.rich mark { padding: 0 2px; border-radius: 3px; background: #5865f24d; color: #d3d8ff; }
.spoiler { border-radius: 4px; background: var(--deep); text-align: left; }
.spoiler:not(:focus), .spoiler:not(:focus) * { color: transparent; }
.embed, .attachment { display: grid; gap: 5px; width: fit-content; max-width: min(520px, 100%); margin: 4px 0; padding: 9px 16px 11px 12px;
  border-left: 4px solid var(--line); border-radius: 4px; background: var(--panel); font-size: 14px; }
.embed-author, .embed dt { font-size: 13px; font-weight: 600; }
.embed-title { font-size: 15px; font-weight: 600; }
.embed dl { display: flex; flex-wrap: wrap; gap: 5px 24px; }
.embed dl > :not(.inline) { flex-basis: 100%; }
.row { display: flex; flex-wrap: wrap; gap: 8px; margin: 5px 0 3px; }
.row .secondary { background: #474a53; } .row .success { background: #248046; color: #fff; } .row .danger { background: #c9353a; color: #fff; }
.reaction { padding: 1px 7px; border-radius: 8px; background: var(--panel); font-size: 14px; }
.composer { position: relative; margin: 0 16px; }
.box { display: flex; align-items: end; gap: 8px; padding: 6px; border-radius: 8px; background: var(--raised); }
.box:focus-within { outline: 1px solid #ffffff38; }
.box textarea { flex: 1; max-height: 30dvh; border: 0; outline: 0; background: none; resize: none; field-sizing: content; }
.box textarea::placeholder { color: var(--quiet); }
.box button { flex: none; background: var(--chat); }
.replying { display: flex; gap: 5px; padding: 5px 12px; font-size: 13px; }
.typing { height: 24px; padding: 3px 16px; color: var(--quiet); font-size: 12.5px; }
.suggestions { position: absolute; inset: auto 0 calc(100% + 8px); max-height: 45dvh; overflow-y: auto; padding: 6px;
  border: 1px solid var(--line); border-radius: 8px; background: var(--panel); box-shadow: 0 6px 24px #0006; }
.suggestions button { display: block; width: 100%; padding: 6px 10px; overflow: hidden; border-radius: 5px; text-align: left;
  text-overflow: ellipsis; white-space: nowrap; }
.suggestions :is(button:hover, [aria-selected=true]) { background: var(--raised); }
.suggestions span { margin-left: 6px; color: var(--quiet); font-size: 13px; }
.hand { display: grid; gap: 8px; max-height: 50dvh; margin: 0 16px 10px; padding: 12px; overflow-y: auto; flex: none;
  border: 1px solid var(--gold); border-radius: 8px; background: var(--panel); font-size: 14px; }
.hand h3 { color: var(--gold); font-size: 14px; }
.hand pre { margin: 0; }
.hand .primary { justify-self: end; }
.chooser, .chooser label { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 10px; }
.chooser label:first-child span { min-width: 76px; }
`;

const INSPECTOR = `
.inspector { display: flex; flex-direction: column; border-left: 1px solid var(--line); background: var(--panel); font-size: 13.5px; }
.inspector nav { display: flex; align-items: center; gap: 18px; padding: 0 16px; border-bottom: 1px solid var(--line); }
.inspector nav button { padding: 10px 0; color: var(--quiet); font-weight: 600; }
.inspector nav [aria-pressed=true] { color: var(--text); box-shadow: inset 0 -2px var(--gold); }
.inspector nav label { display: flex; align-items: center; gap: 6px; margin-left: auto; color: var(--quiet); accent-color: var(--gold); }
.panel { flex: 1; min-height: 0; overflow-y: auto; padding: 0 16px 16px; }
.panel > input { width: 100%; margin-top: 14px; }
.panel h2 { display: flex; justify-content: space-between; gap: 12px; margin: 16px 0 8px; font-size: 13.5px; }
.tools { display: flex; flex-wrap: wrap; gap: 6px; padding: 10px 16px; border-top: 1px solid var(--line); }
.tools .plain { font-size: 13px; }
.tools > :last-child { margin-left: auto; }
.pair { display: flex; }
.pair button { border-radius: 6px 0 0 6px; } .pair select { padding: 3px 2px; border-radius: 0 6px 6px 0; }
.holdings { margin-top: 8px; }
.holdings legend { float: left; width: 52px; padding: 3px 6px 0 0; color: var(--quiet); }
.holdings > div { display: flex; flex-wrap: wrap; gap: 5px; }
.flag, .variable { padding: 3px 9px; border: 1px solid var(--line); border-radius: 13px; color: var(--quiet); font: 12px/1.5 var(--mono); }
.flag[aria-pressed=true] { border-color: var(--gold); background: var(--gold); color: #24190a; font-weight: 700; }
.flag small { color: inherit; font-size: 11px; }
.variable { display: flex; align-items: center; gap: 6px; padding: 0 0 0 9px; border-radius: 6px; }
.variable span { flex: none; }
.variable input { width: 72px; padding: 3px 7px; border: 0; color: var(--text); }
.variable[data-long=true], .variable[data-long=true] input { width: 100%; }
.part { margin-bottom: 6px; padding: 8px 11px; border-left: 3px solid var(--green); border-radius: 6px; background: var(--chat); }
.part[data-offered=false] { border-color: var(--line); color: var(--quiet); }
.part p { margin-top: 2px; }
.part-head { display: flex; align-items: center; gap: 8px; }
.part-head code { color: var(--text); font-weight: 700; }
.part-head button { flex: none; margin-left: auto; padding: 1px 9px; font-size: 12px; }
.notes { color: #eed3a4; font-style: italic; }
.offered { color: var(--green); font-size: 12.5px; } .why { color: var(--red); font-size: 12.5px; }
.turn { margin-bottom: 6px; border-radius: 6px; background: var(--chat); }
.turn > summary { display: flex; align-items: baseline; gap: 10px; padding: 7px 11px; white-space: nowrap; }
.turn > summary b { flex: 1; overflow: hidden; font-weight: 500; text-overflow: ellipsis; }
.turn[open] > summary { border-bottom: 1px solid var(--line); }
.turn ol { padding: 6px 11px 8px; font-size: 13px; }
.turn li { display: grid; grid-template-columns: 74px 1fr; padding: 2px 0; }
.turn li > span, .turn li summary { color: var(--quiet); }
.turn li > span { font: 11px/19px var(--mono); }
.turn li > span::before { content: "● "; color: var(--line); }
.turn [data-label=fired] > span::before { color: var(--gold); } .turn [data-label=model] > span::before { color: #7fb9ff; }
.turn :is([data-label=problem], [data-label=failed]) > span::before { color: var(--red); }
.turn mark { margin-right: 4px; padding: 1px 6px; border-radius: 9px; background: #f0b35426; color: var(--gold); font: 12px var(--mono); }
[data-taken-back=true] { color: var(--quiet); text-decoration: line-through; }
`;

const NARROW = `
@media (max-width: 820px) {
  main { grid-template-columns: 1fr; }
  main.inspecting .channel, main:not(.inspecting) .inspector, .path, .brand, .seats small { display: none; }
  .top { flex-wrap: wrap; gap: 8px; padding: 8px 12px; }
  h1 { flex: 1 0 auto; }
  .narrow-only { display: block; }
  .inspector { border: 0; }
  .tools .plain { padding-inline: 8px; }
}
`;

export const STYLES = BASE + CHANNEL + INSPECTOR + NARROW;
