Assay bundles these libraries, unchanged. The licence and notice files that their authors put in them are kept.
<#list dependencyMap as entry><#assign library = entry.getKey()/>

${library.groupId}:${library.artifactId}:${library.version}<#if library.url??>  ${library.url}</#if>
<#list library.licenses as licence>
    ${licence.name!""}<#if licence.url??>  ${licence.url}</#if>
</#list>
</#list>
