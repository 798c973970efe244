import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{b as p,c as l}from"./chunk-E2JC32IB.js";import{j as m,k as t,l as c,r as s,t as u,u as y}from"./chunk-L7B3CWC5.js";import{b as n,d as i}from"./chunk-VVHFLQSX.js";import{b as a,c as d}from"./chunk-OM66SFAU.js";import"./chunk-4OTMHKU4.js";var f={demo:{summary:"Diagnose a slow query in an embedded Postgres",load:()=>import("./command-JE6VKV4O.js")},doctor:{summary:"Find out why a server, skill or agent does not work",load:()=>import("./command-6JCYFV7D.js")},keys:{summary:"List, set and remove credentials",load:()=>import("./command-6ZV5ZSY7.js")},config:{summary:"Print the entry that adds our servers to a client",load:()=>import("./command-MMYFAE33.js")},add:{summary:"Check a server's JSON from any README, and merge it into .mcp.json",load:()=>import("./command-LM5OCQH2.js")},skills:{summary:"List, install, update and remove our skills",load:()=>import("./command-R54FLVVL.js")}},h=`Usage: mcp-lanes <server> [--tools a,b] [--check] [--http]
       mcp-lanes <command>

Servers:
  ${n.map(e=>e.name).join(", ")}
  pg_readonly --demo serves a generated shop database.

Commands:
${y(Object.entries(f).map(([e,{summary:r}])=>[`  ${e}`,r]))}

Each takes --help. --version prints the version.`;async function P(e){try{let r=i(e[0]??"");if(r)return await g(r);process.stdout.on("error",()=>{}),process.exitCode=await v(e)}catch(r){let o=r instanceof TypeError&&"code"in r;u(new m({}).secrets.redactError(a(r))),process.exitCode=r instanceof t||o?2:1}process.stdout.write("",()=>process.stderr.write("",()=>process.exit()))}async function v([e="help",...r]){if(["--version","-v"].includes(e))return s(d),0;if(["--help","-h","help"].includes(e))return s(h),0;/^(pg|postgres|github|notion)|read-?only|writ/i.test(e)&&l(e);let o=await c("command",e,f).load();return!r.includes("--help")&&!r.includes("-h")?o.run(r):(s(o.usage),0)}async function g(e){if(p(e.plugin),e.name!=="pg_readonly")throw new t("Only pg_readonly takes --demo.");await(await import("./serve-3VYBO6DE.js")).serveDemo()}export{P as main};
