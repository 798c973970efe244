import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
function o(e){let l=Array.from(e.matchAll(/\n/g),r=>r.index);return r=>{let[n,t]=[0,l.length];for(;n<t;){let i=n+t>>>1;(l[i]??0)<r?n=i+1:t=i}return n+1}}function s(e){return e.includes(`\r
`)?`\r
`:`
`}export{o as a,s as b};
