Assay bundles these libraries, unchanged. Each jar keeps the licence and notice files that its authors put in it.
<#list dependencyMap as entry><#assign library = entry.getKey()/>

${library.groupId}:${library.artifactId}:${library.version}<#if library.url??>  ${library.url}</#if>
<#list library.licenses as licence>
    ${licence.name!""}<#if licence.url??>  ${licence.url}</#if>
</#list>
</#list>
